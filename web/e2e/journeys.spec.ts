/** Whole tasks, done as a newcomer would do them. */

import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";
import {
  button,
  copyWith,
  exportAs,
  legend,
  numberBox,
  openExample,
  openFile,
  orbit,
  paste,
  picture,
  randomDna,
  search,
  selectionBar,
  setNumber,
  untilState,
  visit,
} from "./user.ts";

function lettersOf(fasta: string): string {
  return fasta.replace(/^>.*$/gm, "").replace(/\s/g, "");
}

function example(name: string): string {
  return lettersOf(
    readFileSync(`${import.meta.dirname}/../../gms_core/examples/${name}.fasta`, "utf8"),
  );
}

const PLASMID = `LOCUS       pTEST                   3000 bp    DNA     circular SYN 01-JAN-2000
DEFINITION  A small plasmid.
FEATURES             Location/Qualifiers
     CDS             201..800
                     /gene="lacZ"
     CDS             complement(1501..2400)
                     /gene="ampR"
     rep_origin      2601..2900
ORIGIN
        1 ${randomDna(3000).toLowerCase()}
//
`;

// A refrain closes each stanza.
const REFRAIN = "and the tide comes in along the grey stone wall";
const POEM = `The boats lie tilted on their keels in mud,
a heron waits beside an empty creel,
${REFRAIN}.

By noon some children bring their lines for crabs,
while gulls make quarrel over one dropped crust,
${REFRAIN}.

At dusk each window takes a yellow flame,
old men walk home, still talking about weather,
${REFRAIN}.`;

test.beforeEach(({ page }) => visit(page));

test("polyubiquitin: click a match, read its copies, export pictures of it", async ({ page }) => {
  await openExample(page, "Polyubiquitin");
  await button(page, "Matches").click();
  await page
    .getByRole("grid", { name: "Matches" })
    .getByRole("row", { name: /76/ })
    .first()
    .click();
  const letters = page.getByRole("region", { name: "Units" });
  await expect(letters.locator(".unit", { hasText: "MQIFVKTLTGKTITLEVEPS" })).toHaveCount(9);
  await expect(selectionBar(page)).toContainText("1–685 685 residues");
  await expect(legend(page)).not.toContainText("Copy 2"); // there are nine
  await button(page, "Colour by unit").click();
  await expect(legend(page)).toContainText("Unit of a tandem repeat");
  const { name, data } = await exportAs(page, "SVG");
  expect(name).toMatch(/\.svg$/);
  const drawn = await page.evaluate((text) => {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    return {
      root: svg.localName,
      elements: svg.querySelectorAll("*").length,
      words: svg.textContent,
    };
  }, data.toString());
  expect(drawn.root).toBe("svg");
  expect(drawn.elements).toBeGreaterThan(50);
  expect(drawn.words).toContain("Unit of a tandem repeat");
  const png = (await exportAs(page, "PNG")).data.toString("latin1");
  expect(png).toMatch(/iTXtDescription.*sha256=/s);
});

test("calmodulin: a chosen pair has two colours, which its picture names", async ({ page }) => {
  await openExample(page, "Calmodulin");
  await button(page, "Matches").click();
  await page.getByRole("grid", { name: "Matches" }).getByRole("row", { name: /× 2/ }).click();
  await expect(legend(page)).toContainText("Copy 2");
  expect((await exportAs(page, "SVG")).data.toString()).toContain("Copy 2");
});

test("human and rat HBB: find where they part, and copy that range", async ({ page }) => {
  await openExample(page, "Human and rat HBB");
  await button(page, "Profile").click();
  await expect(page.getByRole("slider", { name: "Parting by position" })).toBeVisible();
  await button(page, "Select highest").click();
  const fasta = await copyWith(page, "Copy FASTA");
  const [start, end] = (/:(\d+)-(\d+)/.exec(fasta) ?? []).slice(1).map(Number);
  const [human, rat] = [example("hbb_human_cds"), example("hbb_rat_cds")];
  expect([human, rat].map((gene) => gene.slice(start - 1, end))).toContain(lettersOf(fasta));
  const differing = (from: number, to: number) =>
    [...human.slice(from, to)].filter((base, i) => base !== rat[from + i]).length / (to - from);
  expect(differing(start - 1, end)).toBeGreaterThan(1.5 * differing(0, human.length));
});

test("a GenBank record: colour by features, and find a gene by name", async ({ page }) => {
  await openFile(page, "plasmid.gb", PLASMID);
  await untilState(page, "done");
  await page.getByLabel("Colour by", { exact: true }).selectOption("Features");
  await expect(legend(page)).toContainText(/lacZ|CDS/);
  await search(page, "ampR");
  await expect(selectionBar(page)).toContainText("1,501–2,400");
  await page.getByRole("slider", { name: "Symbols" }).hover();
  await expect(page.getByRole("tooltip")).toContainText("CDS ampR");
});

test("a poem: read it by word, and find the refrain", async ({ page }) => {
  await paste(page, POEM);
  await page.getByLabel("Read by").selectOption("Word");
  await expect(page.getByText(/\d+ words of text/)).toBeVisible();
  await page.getByRole("radio", { name: "Repeats" }).check();
  await button(page, "Matches").click();
  await page.getByRole("grid", { name: "Matches" }).getByRole("row").nth(1).click();
  expect((await copyWith(page, "Copy FASTA")).replace(/\s+/g, " ")).toContain(
    REFRAIN.toUpperCase(),
  );
  await search(page, "grey stone wall");
  await expect(page.getByText(/^1 of 3/)).toBeVisible();
});

test("a reload, a saved file and a share link each give the same view", async ({ page }) => {
  await setNumber(page, "Scan size", 17);
  await untilState(page, "done");
  await page.getByLabel("Colour by", { exact: true }).selectOption("Symbol");
  await page.getByRole("slider", { name: "Symbols" }).click();
  await page.keyboard.press("Shift+PageDown");
  await orbit(page);
  await page.mouse.wheel(0, -200);
  await orbit(page);
  const selected = await selectionBar(page).innerText();
  const view = await picture(page);
  const link = await copyWith(page, "Share");
  const saved = await exportAs(page, "GMS file");

  async function expectTheSameView(after: string) {
    await expect(numberBox(page, "Scan size")).toHaveValue("17");
    await untilState(page, "done");
    await expect(selectionBar(page)).toHaveText(selected, { useInnerText: true });
    await expect.poll(() => picture(page), after).toBe(view);
  }
  await page.reload();
  await expectTheSameView("a reload");
  await openExample(page, "Calmodulin");
  await openFile(page, saved.name, saved.data);
  await expectTheSameView("opening the file");
  await openExample(page, "Calmodulin");
  await page.goto("about:blank");
  await page.goto(link);
  await button(page, "Dismiss").click(); // the offer to go back lies over the curve
  await expectTheSameView("following the link");
});
