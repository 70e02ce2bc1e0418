import { expect, test } from "vitest";
import { HISTORY_BYTES, HISTORY_DEPTH, historyOf, recorded, undone } from "./history.ts";
import { type Work, workOn } from "./work.ts";

const through = ([first, ...rest]: Work[]) =>
  rest.reduce((history, work) => recorded(history, work), historyOf(first));

function fileWork(size: number): Work {
  return workOn({ files: [Object.defineProperty(new File([], "a.fa"), "size", { value: size })] });
}

test("the oldest steps go once there are too many", () => {
  const works = Array.from({ length: HISTORY_DEPTH + 2 }, (_, step) => workOn({ text: `${step}` }));
  expect(through(works).past).toEqual(works.slice(1, -1));
});

test("large files shorten the history, and count once however many steps they have", () => {
  const [first, second, last] = [0.6, 0.6, 2].map((share) => fileWork(share * HISTORY_BYTES));
  const changed = { ...second, choices: { scanSize: 5 } };
  expect(through([first, second, changed, last]).past).toEqual([second, changed]);
  expect(undone(through([first, last, second])).present).toBe(last);
});

test("an empty box is no step, and a gesture ends with its work", () => {
  const [one, other] = ["A", "C"].map((text) => workOn({ text }));
  expect(through([one, workOn({ text: " " }), other]).past).toEqual([one]);
  const typing = recorded(historyOf(workOn({})), one, "typing");
  expect(recorded(typing, other, "typing").past).toEqual([one]);
});
