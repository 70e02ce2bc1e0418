/** The changes that a work goes through. Each gives a new work, and leaves the old one as it was. */

import { without } from "./fields.ts";
import { numberedMarks, pinMarks, type RecordKey } from "./marks.ts";
import type { Field, Place, Reading, Saved } from "./protocol.ts";
import { PLAIN_VIEW, toView, type View } from "./view.ts";
import { isBlank, type Source, toScope, type Work, workOn } from "./work.ts";

/** These suit one length or topology, so a part of the input does not take them over. */
const SIZED_SETTINGS = ["scanSize", "scanRows", "width", "samples", "circular", "rounds"];

/** The view for other symbols: the camera and the selection no longer fit, but the colours do. */
function freshView({ camera, selection, slide, labels, ...colours }: View): View {
  return { ...PLAIN_VIEW, ...colours };
}

export function withView(work: Work, changes: Partial<View>): Work {
  return { ...work, view: { ...work.view, ...changes } };
}

/** Back to the whole input, with the model that was left there. */
export function widened(work: Work): Work {
  if (!work.part) return work;
  const choices = without(work.choices, SIZED_SETTINGS);
  const scope = work.whole ?? toScope({ choices, view: freshView(work.view) });
  return { ...work, ...scope, whole: null, map: null };
}

/** Other symbols are about to be read, so whatever counts positions is given up. */
function reread(work: Work): Work {
  const whole = widened(work);
  return {
    ...whole,
    knots: null,
    view: freshView(whole.view),
    carried: Object.keys(whole.choices),
  };
}

/** Another input. Of the old work, it takes only the user's own settings and the colouring. */
export function replaced(work: Work, source: Source): Work {
  const choices = without(work.choices, work.presets);
  const view = { ...PLAIN_VIEW, colouring: work.view.colouring };
  return { ...workOn(source), choices, carried: Object.keys(choices), view };
}

/** The same input with some letters changed. */
export function edited(work: Work, source: Source): Work {
  if (isBlank(source) && !isBlank(work.source)) return replaced(work, source);
  return { ...reread(work), source };
}

export function withReading(work: Work, changes: Partial<Reading>): Work {
  return { ...reread(work), reading: { ...work.reading, ...changes } };
}

/** Only one column names the rows. A new label is there to be seen, so it colours them. */
export function withRole(work: Work, title: string, role: Reading["roles"][string]): Work {
  const others = Object.entries(work.reading.roles).filter(
    ([, each]) => role !== "name" || each !== "name",
  );
  const next = withReading(work, { roles: { ...Object.fromEntries(others), [title]: role } });
  return role === "label" ? withView(next, { colouring: title }) : next;
}

/** Take in what reading the input has told: the contents of a `.gms` file, and the records. */
export function afterReading(work: Work, saved: Saved | null, keys: RecordKey[]): Work {
  const brought = work.isUnread &&
    saved && {
      choices: saved.choices,
      presets: Object.keys(saved.choices),
      view: toView(saved.view),
      marks: numberedMarks(saved.view),
    };
  const next = { ...work, ...brought, isUnread: false };
  return { ...next, marks: pinMarks(next.marks, keys) };
}

/** Give up the choices that this input refuses. */
export function afterRefusals(work: Work, refused: string[]): Work {
  return { ...work, choices: without(work.choices, refused) };
}

type Control = Pick<Field, "name" | "value" | "choices" | "resets" | "restarts" | "reframes">;

/** The value that a control shows. A choice that was made for an earlier input may not be on offer. */
export function valueIn(field: Control, choices: Work["choices"]): Field["value"] {
  const chosen = choices[field.name];
  const isOffered = !field.choices.length || field.choices.some(({ value }) => value === chosen);
  return (isOffered ? chosen : null) ?? field.value;
}

/** Names a setting together with the values that it depends on, as "decay match=any method=ae". */
function shelfOf(name: string, choices: Work["choices"], fields: Control[]): string {
  const context = fields
    .filter(({ resets }) => resets.includes(name))
    .map((field) => `${field.name}=${valueIn(field, choices)}`);
  return [name, ...context.sort()].join(" ");
}

/** Set one setting, or with undefined give it back its default. `fields` are those of the form. */
export function withChoice(
  work: Work,
  name: string,
  value: Field["value"] | undefined,
  fields: Control[],
): Work {
  const field = fields.find((each) => each.name === name);
  const resets = field?.resets ?? [];
  const choices = without(work.choices, [name, ...resets]);
  if (value !== undefined) choices[name] = value;
  const shelved = { ...work.shelved };
  for (const each of resets) {
    if (each in work.choices) shelved[shelfOf(each, work.choices, fields)] = work.choices[each];
    const shelf = shelfOf(each, choices, fields);
    if (shelf in shelved) choices[each] = shelved[shelf];
    delete shelved[shelf];
  }
  // Another kind of shape may have no use for the other choices, and no box to show them in.
  const isKind = (each: string) => fields.some((other) => other.name === each && other.restarts);
  const doubtful = isKind(name)
    ? Object.keys(choices).filter((each) => !isKind(each))
    : work.carried;
  const [presets, carried] = [work.presets, doubtful].map((names) =>
    names.filter((each) => each !== name),
  );
  const next = { ...work, choices, shelved, presets, carried, knots: null };
  return field?.reframes ? withView(next, { camera: null, slide: null }) : next;
}

export function withoutChoices(work: Work): Work {
  return { ...work, choices: {}, shelved: {}, knots: null };
}

/** Model these places of the input alone. */
export function narrowed(work: Work, part: Place[]): Work {
  const choices = without(work.choices, SIZED_SETTINGS);
  return {
    ...work,
    ...toScope({ part, choices, view: { ...freshView(work.view), title: null } }),
    whole: work.part ? work.whole : toScope(work),
    carried: Object.keys(choices),
  };
}

/** From a map of records to the curve of one. */
export function withRecordOpen(work: Work, place: Place): Work {
  return { ...narrowed(work, [place]), ...toScope({ part: [place] }), map: toScope(work) };
}

export function backOnMap(work: Work): Work {
  if (!work.map) return work;
  return { ...work, ...work.map, whole: work.map.part ? work.whole : null, map: null };
}
