/** Taking the work home: files, the clipboard and share links. */

import { computed, effect, signal } from "@preact/signals";
import { toFragment } from "../domain/link.ts";
import { copy } from "./clipboard.ts";
import { call } from "./engine.ts";
import { chosenPair } from "./linking.ts";
import { finished, formats, grid, isCurrent, isOutdated } from "./model.ts";
import { notice, report } from "./notices.ts";
import { resume, run, type Status, status } from "./run.ts";
import { legend, litPlaces, mainViewer } from "./stage.ts";
import { restOnKeyframe } from "./sweep.ts";
import { view } from "./view.ts";
import { isEmpty, work } from "./work.ts";

/** How long a download may take to begin before its address is given up. */
const DOWNLOAD_LIFE_MS = 60_000;

type Beside = "dotplot" | "identity";

export const isExporting = signal(false);

const OBSTACLES: Partial<Record<Status, string>> = {
  edited: "The input has changed since this shape was made. Press Run first.",
  paused: "The fold is paused, so the shape is unfinished. Press Resume first.",
  cancelled: "The fold was cancelled, so the shape is unfinished. Press Run first.",
  error: "The last run failed, so this input has no model.",
};

/** Why there is no finished model of the work, and none on its way. */
export const obstacle = computed(() =>
  isEmpty.value ? "There is no input yet." : OBSTACLES[status.value],
);

export function save(data: Blob, name: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(data);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
}

export async function download(data: Blob, extension: string): Promise<void> {
  save(data, `${await call("exports.file_name", { view: view.value })}.${extension}`);
}

/** Waits for a fold that is under way. Rejects unless the present work gets its model. */
function untilFinished(): Promise<void> {
  const { id } = work.value;
  let stop = () => {};
  return new Promise<void>((resolve, reject) => {
    stop = effect(() => {
      const reason = work.value.id === id ? obstacle.value : "The input was replaced.";
      if (reason) reject(new Error(`Nothing was exported. ${reason}`));
      else if (isCurrent.value) resolve();
    });
  }).finally(() => stop());
}

/** A picture needs the very pose on screen, while a file that is opened again can frame itself. */
function cameraFor(extension: string) {
  const [viewer, chosen] = [mainViewer.value, view.value.camera];
  const isPicture = formats.value.some((each) => each.extension === extension && each.still);
  if (!isPicture || !viewer) return chosen;
  const { clientWidth, clientHeight } = viewer.canvas;
  return { ...viewer.currentCamera(), ...(chosen && { aspect: clientWidth / clientHeight }) };
}

async function render(extension: string, beside?: Beside): Promise<Uint8Array<ArrayBuffer>> {
  const viewer = mainViewer.value;
  const swept = restOnKeyframe();
  const shown = { ...view.value, camera: cameraFor(extension), ...(beside && { beside }) };
  if (extension === "png" && viewer) {
    const footer = await call("exports.footer", {
      legend: legend.value ?? null,
      view: view.value,
      swept,
    });
    const png = { name: "", data: await viewer.image({ footer }) };
    return call("exports.signed", { png, view: shown, swept });
  }
  const highlight =
    chosenPair.value && legend.value ? { places: litPlaces.value, legend: legend.value } : null;
  return call("exports.write", { extension, swept, view: shown, highlight });
}

/** A vector figure may have a plot `beside` the curve. */
export async function exportAs(extension: string, beside?: Beside): Promise<void> {
  isExporting.value = true;
  try {
    await untilFinished();
    const model = finished.value;
    const [name, data] = await Promise.all([
      call("exports.file_name", { view: view.value }),
      render(extension, beside),
    ]);
    // A PNG takes several calls, between which a new run could begin.
    if (extension === "png" && finished.value !== model) {
      throw new Error("Nothing was exported, as the model changed meanwhile. Export it again.");
    }
    const stem = beside ? `${name}.with-${beside}` : name;
    save(new Blob([data], { type: "application/octet-stream" }), `${stem}.${extension}`);
  } catch (error) {
    report(error);
  }
  isExporting.value = false;
}

/** A `.gms` file holds a finished model, so the work is folded first if need be. */
function saveAsFile(): Promise<void> {
  if (status.value === "paused") resume();
  else if (obstacle.value) run("saved");
  return exportAs("gms");
}

/** What to do in place of a link that would be too long. */
function offerFile(): void {
  const tooLong = "This work is too long for a link.";
  const isTooLarge = !isOutdated.value && !formats.value.some((each) => each.extension === "gms");
  if (isTooLarge || status.value === "error") {
    const cause = isTooLarge ? "It is too large for a .gms file" : "It has no model to save";
    notice.value = { message: `${tooLong} ${cause}, so send the input itself.` };
    return;
  }
  notice.value = {
    message: `${tooLong} A .gms file holds the input, the model and the view.`,
    action: { title: `${obstacle.value ? "Run and save" : "Save"} .gms file`, perform: saveAsFile },
  };
}

export async function share(): Promise<void> {
  // A sheet has too many knots for a link, and folds much the same from its settings.
  const isRefolded = Boolean(grid.value && work.value.knots);
  const shared = isRefolded ? { ...work.value, knots: null } : work.value;
  const link = toFragment(shared).then((hash) => hash && new URL(hash, location.href).href);
  const folds = isRefolded ? " The sheet is folded anew, so its ripples may differ." : "";
  const isLocal = location.protocol === "file:" || location.hostname === "127.0.0.1";
  const reach = isLocal ? " It opens on this computer; send others a .gms file." : "";
  await copy(
    link,
    `Copied a link that holds the input, the settings and the view.${folds}${reach}`,
  );
  if (!(await link)) offerFile();
}
