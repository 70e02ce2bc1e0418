/** The theme follows the system's until the user picks one. */

import { computed, effect, signal } from "@preact/signals";
import type { ThemeName } from "../scene/index.ts";
import { prefer, preference } from "./preferences.ts";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = signal<ThemeName>(systemDark.matches ? "dark" : "light");
systemDark.addEventListener("change", ({ matches }) => {
  systemTheme.value = matches ? "dark" : "light";
});

const saved = preference("theme");
const chosenTheme = signal<ThemeName | null>(saved === "dark" || saved === "light" ? saved : null);
export const theme = computed(() => chosenTheme.value ?? systemTheme.value);

// Set before any component hears of the change, as canvases read their colours from the tokens.
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosenTheme.value = next === systemTheme.value ? null : next;
  prefer("theme", chosenTheme.value ?? "");
}
