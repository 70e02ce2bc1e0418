import { Icon } from "../../controls/Icon.tsx";
import { Menu, MenuItem } from "../../controls/Menu.tsx";
import { call } from "../../state/engine.ts";
import { download, exportAs } from "../../state/exports.ts";
import { finished, matches } from "../../state/model.ts";
import { report } from "../../state/notices.ts";
import { hidden, names } from "../../state/view.ts";
import type { Mode } from "./Key.tsx";
import { offscreenPen } from "./painting.ts";
import type { Plot } from "./plot.ts";

/** As in the PNG of `gms dotplot`. */
const PIXELS_PER_UNIT = 3;
const STEMS = { matches: "dotplot", identity: "identity" } as const;

async function rasterised(svg: BlobPart): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  try {
    await image.decode();
    const pen = offscreenPen(image.width * PIXELS_PER_UNIT, image.height * PIXELS_PER_UNIT);
    pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
    return await pen.canvas.convertToBlob();
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Saves what the plot shows, as the figure that `gms dotplot` draws or as its numbers. */
export function PlotExport({ plot, mode }: { plot: Plot; mode: Mode }) {
  async function save(extension: "png" | "svg" | "tsv") {
    if (mode === "affinity") return;
    const data = await call("plots.write", {
      ...plot.square.value,
      plot: mode,
      extension: extension === "png" ? "svg" : extension,
      names: names.value,
      hidden: hidden.value,
    });
    const file = extension === "png" ? await rasterised(data) : new Blob([data]);
    await download(file, `${STEMS[mode]}.${extension}`);
  }

  const details = [
    ["png", "This part of the plot in high resolution, with its axes and key"],
    ["svg", "The same as a vector figure"],
    ["tsv", mode === "identity" ? "The identity of each pair of these windows" : "All the matches"],
  ] as const;
  // Disabled and not hidden for the affinities, so that the plot keeps its size and place.
  const isReady = mode === "identity" || (mode === "matches" && matches.value !== null);
  const button = (
    <>
      <Icon name="download" /> Save plot
    </>
  );
  return (
    <Menu button={button} disabled={!finished.value || !isReady}>
      {details.map(([extension, detail]) => (
        <MenuItem
          key={extension}
          title={extension.toUpperCase()}
          detail={detail}
          onChoose={() => save(extension).catch(report)}
        />
      ))}
      {(["pdf", "svg"] as const).map((extension) => (
        <MenuItem
          key={`beside ${extension}`}
          title={`With the curve, ${extension.toUpperCase()}`}
          detail="The whole plot beside the curve, in its colours"
          onChoose={() => mode !== "affinity" && exportAs(extension, STEMS[mode])}
        />
      ))}
    </Menu>
  );
}
