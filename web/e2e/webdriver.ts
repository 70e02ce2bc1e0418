/** WebKitGTK, the nearest thing to Safari on Linux, driven by plain WebDriver requests. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect } from "@playwright/test";
import { executable } from "./browsers.ts";

const DRIVER = executable("GMS_WEBKIT", "WebKitWebDriver") ?? "WebKitWebDriver";

const CONTROL = "\uE009";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function request<Value>(method: string, url: string, body?: object): Promise<Value> {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}. ${value.message}`);
  return value;
}

export class Session {
  constructor(private readonly url: string) {}

  async goto(url: string): Promise<void> {
    await request("POST", `${this.url}/url`, { url });
  }

  /** Open an empty tab in the same window, and go on in it. */
  async openTab(): Promise<void> {
    await request(
      "POST",
      `${this.url}/window`,
      await request("POST", `${this.url}/window/new`, {}),
    );
  }

  evaluate<Value>(inPage: () => Value): Promise<Value> {
    return request("POST", `${this.url}/execute/sync`, {
      script: `return (${inPage})()`,
      args: [],
    });
  }

  async click(xpath: string): Promise<void> {
    await request("POST", `${await this.find(xpath)}/click`, {});
  }

  press(button: string): Promise<void> {
    return this.click(`//button[normalize-space()="${button}"]`);
  }

  /** Press a key with Control held, where the focus is. */
  async control(key: string): Promise<void> {
    const down = [CONTROL, key].map((value) => ({ type: "keyDown", value }));
    const up = [key, CONTROL].map((value) => ({ type: "keyUp", value }));
    const actions = [{ type: "key", id: "keyboard", actions: [...down, ...up] }];
    await request("POST", `${this.url}/actions`, { actions });
  }

  async type(xpath: string, text: string): Promise<void> {
    await request("POST", `${await this.find(xpath)}/value`, { text });
  }

  private async find(value: string): Promise<string> {
    const found = await request<object>("POST", `${this.url}/element`, { using: "xpath", value });
    return `${this.url}/element/${Object.values(found)[0]}`;
  }
}

/** Its window is a private one, as every automated window of WebKit is. */
export async function inWebKit(journey: (session: Session) => Promise<void>): Promise<void> {
  const port = await freePort();
  const driver = spawn(DRIVER, [`--port=${port}`], { stdio: "ignore" });
  try {
    const base = `http://127.0.0.1:${port}`;
    await expect(() => request("GET", `${base}/status`)).toPass({ timeout: 20_000 });
    const { sessionId } = await request<{ sessionId: string }>("POST", `${base}/session`, {
      capabilities: {},
    });
    const url = `${base}/session/${sessionId}`;
    await journey(new Session(url)).finally(() => request("DELETE", url));
  } finally {
    driver.kill();
  }
}
