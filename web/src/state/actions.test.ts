import { beforeEach, expect, test, vi } from "vitest";
import { historyOf } from "../domain/history.ts";
import { isBlank, workOn } from "../domain/work.ts";
import * as act from "./actions.ts";
import { colourBy } from "./colours.ts";
import { select, selection } from "./linking.ts";
import { colouring, isCurrent, isOutdated, remark } from "./model.ts";
import { inputFault, summary } from "./reading.ts";
import { cancel, pause, resume, run, status } from "./run.ts";
import { answer, idsOf, RECORD_LENGTH, SAVED, signatureOf } from "./testEngine.ts";
import { camera, hidden, look, names, recordName, renameRecord, showRecords } from "./view.ts";
import {
  canRedo,
  canUndo,
  choices,
  endGesture,
  history,
  part,
  reading,
  source,
  work,
} from "./work.ts";

vi.mock("./engine.ts", () => import("./testEngine.ts"));
vi.mock("./theme.ts", () => ({}));
vi.mock("./layout.ts", () => ({ wantsMatches: { value: false } }));
vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });

const POSE = { position: [0, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fov: 30 } as const;
const whole = (record: number) => ({ record, start: 0, end: RECORD_LENGTH });
const paste = (text: string) => act.editText(text, { replaces: true, pasted: true });
const type = (text: string) => act.editText(text, { replaces: false, pasted: false });

async function after(...actions: (() => void)[]): Promise<void> {
  for (const action of actions) {
    action();
    await answer();
  }
}

async function start(): Promise<void> {
  await after(() => act.goTo(historyOf(workOn({ text: "a\nb\nc" })), "scratch"));
}

beforeEach(start);

test.each<[string, () => void]>([
  ["a filter", () => act.modelPart([whole(0), whole(1)])],
  ["an edit", () => type("a\nb\nd")],
  ["Read as", () => act.changeReading({ readAs: "protein" })],
  ["Model alone and Whole input", () => [act.modelAlone([whole(2)]), act.modelWhole()]],
])("names and hidden marks outlive %s", async (_, action) => {
  renameRecord(0, "Wild type");
  showRecords([1], false);
  await after(action, () => run("scratch"));
  expect([names.value, hidden.value]).toEqual([{ 0: "Wild type" }, [1]]);
});

test("a name stays with its record, and goes with a replaced input", async () => {
  renameRecord(1, "Mutant");
  await after(
    () => type("b\nb\na"),
    () => run("scratch"),
  );
  expect(names.value).toEqual({ 0: "Mutant" });
  await after(() => act.modelAlone([{ record: 0, start: 10, end: 20 }]));
  expect(recordName(0)).toBe("Mutant:11-20");
  await after(() => paste("b"));
  expect(names.value).toEqual({});
});

test("a curve that a refused input leaves on the stage keeps its names", async () => {
  renameRecord(0, "Mine");
  await after(() => paste("a!"));
  expect([status.value, recordName(0), work.value.marks.names]).toEqual(["error", "Mine", {}]);
});

test("a colouring that is undone with a setting is gone when the run ends", async () => {
  await after(
    () => colourBy("gc"),
    () => act.choose("scanSize", 5),
  );
  await after(() => [act.undo(), act.undo()]);
  expect([status.value, colouring.value?.scheme]).toEqual(["done", "plain"]);
});

test("Whole input brings back the model that was left, through two narrowings", async () => {
  await after(
    () => act.choose("circular", true),
    () => act.choose("scanSize", 200),
  );
  look({ camera: POSE });
  await after(() => act.modelAlone([{ record: 1, start: 10, end: 40 }]));
  expect([choices.value, camera.value]).toEqual([{}, null]);
  await after(() => act.modelAlone([{ record: 0, start: 5, end: 9 }]));
  expect(part.value).toEqual([{ record: 1, start: 15, end: 19 }]);
  await after(act.modelWhole);
  expect([choices.value, camera.value]).toEqual([{ circular: true, scanSize: 200 }, POSE]);
});

test("each view and method gets back the values that were typed under it", async () => {
  const choose = (name: string, value: number | string) => after(() => act.choose(name, value));
  await choose("match", "not on offer");
  await choose("scanSize", 7);
  await choose("decay", 0.1);
  await choose("method", "tsne");
  expect(choices.value).toEqual({ match: "not on offer", scanSize: 7, method: "tsne" });
  await choose("match", "any");
  await choose("method", "ae");
  expect(choices.value).toEqual({ match: "any", method: "ae" });
  await choose("match", "phase");
  expect(choices.value).toEqual({ match: "phase", method: "ae", scanSize: 7, decay: 0.1 });
});

test("Undo takes back a colour, a name, and a whole drag, and leaves the camera", async () => {
  for (const value of [3, 4, 5]) act.choose("scanSize", value);
  endGesture();
  await after(
    () => act.choose("scanSize", 6),
    () => renameRecord(0, "Mine"),
    () => colourBy("gc"),
  );
  look({ camera: POSE });
  await after(act.undo);
  expect([colouring.value?.scheme, recordName(0)]).toEqual(["plain", "Mine"]);
  act.undo();
  expect([recordName(0), camera.value, status.value]).toEqual(["a", POSE, "done"]);
  await after(act.undo);
  expect(choices.value).toEqual({ scanSize: 5 });
  await after(act.undo);
  expect([choices.value, canUndo.value]).toEqual([{}, false]);
});

test("an emptied box forgets the reading and the reader's note", async () => {
  await after(
    () => act.changeReading({ readAs: "protein" }),
    () => type(""),
  );
  expect([reading.value.readAs, summary.value]).toEqual([null, null]);
  await after(act.undo);
  expect([reading.value.readAs, summary.value?.kind]).toEqual(["protein", "sequences"]);
});

test("what is selected on an outdated curve is neither modelled nor carried over", async () => {
  type("x\na\nb\nc");
  select([{ start: 3, end: 9 }]);
  act.modelAlone([{ record: 0, start: 3, end: 9 }]);
  await after(() => run("scratch"));
  expect([part.value, selection.value, work.value.view.selection]).toEqual([null, [], []]);
});

test("a pause while a file is being read holds, and the file's settings still arrive", async () => {
  act.openFiles([new File([], "model.gms")]);
  await after(pause);
  expect([status.value, isOutdated.value]).toEqual(["paused", true]);
  await after(resume);
  expect([status.value, choices.value, recordName(0)]).toEqual(["done", SAVED.choices, "kept"]);
});

function randomAction(pick: (count: number) => number): () => void {
  const text = () => ["a\nb", "b\nc\nd", "a!", "", "e"][pick(5)];
  const actions = [
    () => paste(text()),
    () => type(text()),
    () => act.openFiles([new File([], ["x.fa", "y.gms", "z!"][pick(3)])]),
    () => act.changeReading({ keepCase: pick(2) > 0 }),
    () => act.choose("scanSize", pick(3) + 2),
    () => act.choose("match", ["any", "phase"][pick(2)]),
    () => act.modelAlone([{ record: 0, start: 0, end: 5 + pick(9) }]),
    () => renameRecord(0, `name ${pick(9)}`),
    () => select([{ start: 0, end: 1 + pick(4) }]),
    () => run("scratch"),
    () => status.value === "running" && pause(),
    () => status.value === "paused" && resume(),
    () => status.value === "running" && cancel(),
    () => vi.advanceTimersByTime(200),
    ...[act.undo, act.undo, act.redo, act.clearInput, act.modelWhole, act.resetSettings],
  ];
  return actions[pick(actions.length)];
}

function freeze(value: unknown): void {
  if (typeof value !== "object" || value instanceof File || Object.isFrozen(value)) return;
  for (const each of Object.values(Object.freeze(value) as object)) freeze(each);
}

const SEEDS = Array.from({ length: 60 }, (_, index) => index + 1);

test.each(SEEDS)(
  "whatever the order of actions and replies, done is true: seed %i",
  async (seed) => {
    let state = seed * 2654435761;
    const pick = (count: number) => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return Math.floor((state / 2 ** 32) * count);
    };
    const check = () => {
      freeze(history.value);
      if (status.value === "done") expect(isCurrent.value).toBe(true);
      if (!isCurrent.value) return;
      expect(remark.value).toBe(signatureOf(idsOf(source.value), part.value, choices.value));
      expect([summary.value?.kind, inputFault.value]).toEqual(["sequences", null]);
    };
    for (let step = 0; step < 60; step++) {
      randomAction(pick)();
      check();
      await answer(pick(3) ** 3);
      check();
    }
    await after(() => run("scratch"));
    const isRefused = isBlank(source.value) || idsOf(source.value).join().includes("!");
    expect(status.value).toBe(isRefused ? "error" : "done");
    check();

    while (canRedo.value) act.redo();
    const { id, source: last, choices: chosen } = work.value;
    while (canUndo.value) act.undo();
    while (canRedo.value) act.redo();
    expect(work.value).toMatchObject({ id, source: last, choices: chosen });
  },
);
