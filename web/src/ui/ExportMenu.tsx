import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";
import { exportAs, isExporting, obstacle } from "../state/exports.ts";
import { formats, hasShape } from "../state/model.ts";
import { status } from "../state/run.ts";
import { mainViewer } from "../state/stage.ts";

export function ExportMenu() {
  // The viewer draws the PNG, so it needs WebGL.
  const possible = formats.value.filter(({ extension }) => extension !== "png" || mainViewer.value);
  const offered = obstacle.value ? [] : possible;
  const isEarly = !hasShape.value || status.value === "loading";
  const button = (
    <>
      <Icon name="download" /> {isExporting.value ? "Writing…" : "Export"}
    </>
  );
  return (
    <Menu button={button} disabled={isEarly && !obstacle.value}>
      {obstacle.value && <p class="menu-note">{obstacle.value}</p>}
      {[...new Set(offered.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h2>{group}</h2>
          {offered
            .filter((format) => format.group === group)
            .map(({ extension, title, detail }) => (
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
