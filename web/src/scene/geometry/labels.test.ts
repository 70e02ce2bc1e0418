import { expect, test } from "vitest";
import type { Placed } from "../../domain/protocol.ts";
import { labelMarks, type Sight } from "./labels.ts";

const SIGHT: Sight = {
  width: 400,
  height: 200,
  radius: 4,
  lengths: [400],
  locate: (_, position) => ({ x: position, y: 100 }),
  obstacles: [],
};

function label(text: string, position: number, own: number | null = null): Placed {
  const box = { width: 40, height: 12, dx: 0, dy: -20 };
  const style = { size: 11, bold: false, muted: false, leader: true, align: "middle" } as const;
  const caption = { text, ...box, ...style };
  return { kind: "features", record: 0, position, caption, band: null, arrow: false, own };
}

const shown = (labels: Placed[], sight = SIGHT) =>
  labelMarks(labels, sight).texts.map(({ caption, y }) => [caption.text, y]);

test("a label that a turn has pushed onto another, or over the edge, is left out", () => {
  const labels = [label("a", 100), label("b", 130), label("c", 150), label("d", 390)];
  expect(shown(labels).map(([text]) => text)).toEqual(["a", "c"]);
});

test("the user's own label is never left out", () => {
  expect(shown([label("a", 100), label("mine", 110, 0)])).toHaveLength(2);
});

test("without a new layout, a label changes sides to clear the shape", () => {
  const sight = { ...SIGHT, obstacles: [{ x: 100, y: 80 }] };
  expect(shown([label("a", 100), label("b", 200)], sight)).toEqual([
    ["a", 120],
    ["b", 80],
  ]);
});

test("a band runs on the side that its shift says, whichever way it points", () => {
  const bandOf = (tail: number, head: number) => {
    const gene = { ...label("a", 100), band: { tail, head, shift: 10, colour: null } };
    return labelMarks([gene], SIGHT).bands.get("");
  };
  expect(bandOf(50, 150)).toMatch(/^M50.0,90.0L/);
  expect(bandOf(150, 50)).toMatch(/^M150.0,110.0L/);
});
