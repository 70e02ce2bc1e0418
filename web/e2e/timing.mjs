// Times the page for the benchmark. Arguments: its address, and a JSON case as in
// scripts/benchmarks/parts/page.py. Prints the figures as JSON, in seconds.

import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { runnerImport } from "vite";

const LIMIT_MS = 600_000;
const DRAG_MS = 3000;

const [address, text] = process.argv.slice(2);
const { input, view, settings, rounds, model, extras } = JSON.parse(text);
const { module: browsers } = await runnerImport(`${import.meta.dirname}/browsers.ts`);
const browser = await chromium.launch(browsers.CHROMIUM);
const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
page.setDefaultTimeout(LIMIT_MS);

const button = (name) => page.getByRole("button", { name, exact: true });
const box = page.getByRole("textbox", { name: "Sequence" });

async function rest() {
  await page.waitForSelector("body:is([data-state=done], [data-state=paused])");
  await page.waitForSelector("canvas[data-settled=true]");
}

function timeRun(run) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    run.click();
    new MutationObserver(() => {
      const { state } = document.body.dataset;
      if (state === "done") resolve((performance.now() - started) / 1000);
      if (state === "error") reject(new Error(document.querySelector("[role=alert]").textContent));
    }).observe(document.body, { attributeFilter: ["data-state"] });
  });
}

/** The seconds from one new shape to the next while the decay slider is dragged to and fro. */
async function drag() {
  return page.getByRole("slider", { name: "Decay" }).evaluate(async (slider, duration) => {
    let runs = 0;
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      runs += JSON.stringify(message).includes("runs.run");
      postMessage.call(this, message, ...rest);
    };
    const started = performance.now();
    while (performance.now() - started < duration) {
      slider.value = 0.1 + 0.1 * Math.sin((performance.now() - started) / 300);
      slider.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve, 16));
    }
    return (performance.now() - started) / 1000 / runs;
  }, DRAG_MS);
}

/** The most main-thread script time that any one of the actions takes, drawing included. */
async function worstScriptTime(actions) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ScriptDuration").value;
  };
  let worst = 0;
  for (const action of actions) {
    const before = await spent();
    await action();
    await page.waitForTimeout(400);
    worst = Math.max(worst, (await spent()) - before);
    await rest();
  }
  return worst;
}

async function hover() {
  const { x, y, width, height } = await page.getByLabel("curve of the input").boundingBox();
  const shares = [0.3, 0.4, 0.5, 0.6, 0.7];
  return worstScriptTime(shares.map((s) => () => page.mouse.move(x + s * width, y + height / 2)));
}

async function brush() {
  const { x, y } = await page.getByRole("slider", { name: "Symbols" }).boundingBox();
  await page.mouse.move(x + 100, y + 30);
  await page.mouse.down();
  const worst = await worstScriptTime(
    [200, 300, 400].map((to) => () => page.mouse.move(x + to, y + 30)),
  );
  await page.mouse.up();
  return worst;
}

async function search() {
  const field = page.getByRole("searchbox", { name: "Search" });
  const find = (motif) => async () => {
    await field.fill(motif);
    await page.waitForTimeout(1000);
  };
  return worstScriptTime(["GAATTC", "TATAWAW", "AC"].map(find));
}

/** The longest freeze from pasting the input until the page has read it. */
async function paste() {
  await page.evaluate(
    (copied) => navigator.clipboard.writeText(copied),
    await readFile(input, "utf8"),
  );
  await box.fill("");
  await rest();
  await page.evaluate(() => {
    window.longest = 0;
    let last = performance.now();
    setInterval(() => {
      window.longest = Math.max(window.longest, performance.now() - last);
      last = performance.now();
    });
  });
  await box.press("ControlOrMeta+v");
  await page.waitForSelector(".summary:not(:empty)");
  return (await page.evaluate("longest")) / 1000;
}

try {
  await page.goto(address);
  await rest();
  // Checking a view that is checked already would not make it the user's own choice.
  for (const name of ["Repeats", view]) await page.getByRole("radio", { name }).check();
  await page.getByText("More settings").click();
  for (const [name, value] of Object.entries(settings)) {
    const field = page.getByLabel(name, { exact: true });
    if (typeof value === "string") await field.selectOption(value);
    else await field.fill(String(value)).then(() => field.press("Enter"));
  }
  await rest();
  await box.fill(await readFile(input, "utf8"));
  const figures = { runs: [] };
  for (let round = 0; round < rounds; round++) {
    figures.runs.push(await button("Run").evaluate(timeRun));
    await rest();
  }
  await button("Export").click();
  const download = page.waitForEvent("download");
  await page.getByText("GMS file", { exact: true }).click();
  await (await download).saveAs(model);
  for (const name of extras) figures[name] = await { drag, hover, brush, search, paste }[name]();
  console.log(JSON.stringify(figures));
} finally {
  await browser.close();
}
