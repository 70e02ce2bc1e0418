import { expect, test } from "vitest";
import { withView } from "./changes.ts";
import { historyOf } from "./history.ts";
import {
  type Entry,
  entriesFor,
  filingOf,
  MOST_BYTES,
  MOST_RECENT,
  plainCard,
  surplus,
  unfiled,
} from "./recent.ts";
import { type Work, workOn } from "./work.ts";

const GENE = workOn({ text: ">gene\nACGT" });
const OTHER = workOn({ text: "TTGA" });
const scanned = (scanSize: number): Work => ({ ...GENE, choices: { scanSize } });

function entryOf(work: Work, changes: Partial<Entry> = {}): Entry {
  const facts = { picture: "data:", name: "", time: 0, keys: [], bytes: 0 };
  return { ...plainCard(work), ...filingOf(work), ...facts, ...changes };
}

test("only the last state of each work is filed, and only once", () => {
  const history = historyOf(OTHER, [GENE, scanned(5)]);
  expect(unfiled(history, {})).toEqual([scanned(5), OTHER]);
  expect(unfiled(history, { [GENE.id]: filingOf(scanned(5)) })).toEqual([OTHER]);
});

test("a deleted work stays out of the list until it is the present one again", () => {
  const filings = { [GENE.id]: { ...filingOf(GENE), isDeleted: true } };
  expect(unfiled(historyOf(OTHER, [GENE]), filings)).toEqual([OTHER]);
  expect(unfiled(historyOf(GENE), filings)).toEqual([GENE]);
});

test("a tab overwrites what another has looked at, and never what it has changed", () => {
  const seen = filingOf(GENE, "entry");
  const looked = entryOf(withView(GENE, { slide: [1, 2] }), { id: "entry" });
  expect(entriesFor(scanned(5), seen, [looked])).toEqual([looked]);
  expect(entriesFor(scanned(5), seen, [entryOf(scanned(9), { id: "entry" })])).toEqual([]);
});

test("a work that is opened twice is listed once, but a slider swallows no other entry", () => {
  const [earlier, own] = [entryOf(scanned(5)), entryOf(GENE)];
  const unread = { ...own, picture: "" };
  expect(entriesFor({ ...scanned(5), id: "new" }, undefined, [earlier])).toEqual([earlier]);
  expect(entriesFor(scanned(5), own, [earlier, unread])).toEqual([earlier, unread]);
  expect(entriesFor(scanned(5), own, [earlier, own])).toEqual([own]);
  expect(entriesFor(scanned(5), undefined, [{ ...earlier, name: "Mine" }])).toEqual([]);
});

test("the oldest works without a name go, in whatever order they are listed", () => {
  const entries = Array.from({ length: MOST_RECENT + 2 }, (_, time) =>
    entryOf(GENE, { time, name: time === 0 ? "Mine" : "" }),
  );
  expect(surplus(entries)).toEqual([entries[1]]);
  expect(surplus(entries.toReversed())).toEqual([entries[1]]);
  const large = [1, 2].map((time) => entryOf(GENE, { time, bytes: MOST_BYTES + 1 }));
  expect(surplus(large)).toEqual([large[0]]);
});
