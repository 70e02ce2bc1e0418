import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { exportAs, isExporting } from "../state/exports.ts";
import { hasShape, rows } from "../state/model.ts";
import { status } from "../state/run.ts";
import { mainViewer } from "../state/stage.ts";

type Formats = Record<string, [extension: string, title: string, detail: string][]>;

const PICTURES: Formats[string] = [
  ["png", "PNG", "This view in high resolution, with its legend"],
  ["svg", "SVG", "This view as a vector figure, with its legend"],
];
const COORDINATES: Formats[string] = [
  ["tsv", "TSV", "Coordinates, tab-separated"],
  ["csv", "CSV", "Coordinates, comma-separated"],
];
const OF_CURVES: Formats = {
  Pictures: [...PICTURES, ["html", "HTML", "A small interactive page that needs no Python"]],
  Data: [
    ["gms", "GMS file", "Everything, to open again here or in Python"],
    ...COORDINATES,
    ["profile.tsv", "Profiles", "Curvature and more, one row for each symbol"],
  ],
  "3D": [
    ["glb", "GLB", "For Blender, slides and web viewers"],
    ["stl", "STL", "A watertight solid for 3D printing"],
    ["cif", "mmCIF", "For Mol*, PyMOL and ChimeraX"],
  ],
};
const OF_TABLES: Formats = { Pictures: PICTURES, Data: COORDINATES };

export function ExportMenu() {
  const button = (
    <>
      <Icon name="download" /> {isExporting.value ? "Writing…" : "Export"}
    </>
  );
  return (
    <Menu button={button} disabled={!hasShape.value || status.value === "loading"}>
      {Object.entries(rows.value ? OF_TABLES : OF_CURVES).map(([group, formats]) => (
        <section key={group}>
          <h2>{group}</h2>
          {formats
            .filter(([extension]) => extension !== "png" || mainViewer.value)
            .map(([extension, title, detail]) => (
              <MenuItem
                key={extension}
                title={title}
                detail={detail}
                onChoose={() => exportAs(extension)}
              />
            ))}
        </section>
      ))}
    </Menu>
  );
}
