import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

/** An installed browser: the one that scripts/test found, or else `name` on PATH. */
export function executable(variable: string, name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return process.env[variable] ?? folders.map((folder) => join(folder, name)).find(existsSync);
}

export const CHROMIUM: LaunchOptions = {
  executablePath: executable("GMS_CHROMIUM", "chromium"),
  // Software WebGL draws the same on every machine, with a GPU or without.
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};
