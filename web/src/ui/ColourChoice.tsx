import { FileButton } from "../controls/FileButton.tsx";
import { Icon } from "../controls/Icon.tsx";
import { Select } from "../controls/Select.tsx";
import { colourBy, colourByColumn, colourByFile } from "../state/colours.ts";
import { colouring, grid, mappedLengths, schemes, sequences } from "../state/model.ts";
import { track } from "../state/work.ts";

export function ColourChoice() {
  if (schemes.value.length === 0) return null;
  const options = schemes.value.filter(([name]) => name !== "track" || !track.value);
  if (track.value) options.push(["track", track.value.name]);
  const shown = colouring.value?.scheme === "track" ? colouring.value.track : null;
  return (
    <>
      {" "}
      <div class="row colour-choice">
        <Select
          label="Colour by"
          value={colouring.value?.scheme ?? ""}
          options={options}
          onChange={colourBy}
        />
        {(sequences.value || mappedLengths.value || grid.value) && (
          <FileButton
            label="Colour by your own BED, GFF3, bedGraph or table of positions or records"
            onFiles={([file]) => colourByFile(file)}
          >
            <Icon name="open" />
          </FileButton>
        )}
      </div>
      {shown && shown.columns.length > 1 && (
        <div class="row colour-choice">
          <Select
            label="Column"
            value={shown.title}
            options={shown.columns.map((title) => [title, title])}
            onChange={colourByColumn}
          />
        </div>
      )}
    </>
  );
}
