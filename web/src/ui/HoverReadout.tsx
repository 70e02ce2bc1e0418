import { describeCell } from "../domain/cells.ts";
import { describeRow } from "../domain/rows.ts";
import { featuresAt, locate, symbolAt } from "../domain/sequences.ts";
import { formatCount, formatMeasure } from "../domain/words.ts";
import { useReply } from "../panels/useReply.ts";
import { call } from "../state/engine.ts";
import { features, laidTrack } from "../state/features.ts";
import { hover, pickedCell } from "../state/linking.ts";
import { grid, rows, sequences } from "../state/model.ts";
import { pointer } from "../state/stage.ts";
import { recordName } from "../state/view.ts";

const MOST_FEATURES = 4;
const OFFSET = 16;

function linesAt(position: number): string[] {
  const all = sequences.value;
  if (grid.value) return describeCell(grid.value, position);
  if (!all) return rows.value ? describeRow(rows.value, position) : [];
  const { record, number } = locate(all, position);
  const { name: whole, offset, period } = all.origins[record];
  const inWhole = ((offset + number - 1) % (period ?? Infinity)) + 1;
  const named = featuresAt(features.value, position).map(({ kind, name }) => `${kind} ${name}`);
  return [
    `${symbolAt(all, position)} at ${formatCount(number)}`,
    recordName(record),
    ...(all.ids.length > 1 && all.descriptions[record] ? [all.descriptions[record]] : []),
    ...(offset ? [`${formatCount(inWhole)} in ${whole}`] : []),
    ...new Set(named.slice(0, MOST_FEATURES)),
  ];
}

/** Follows the pointer on the curve. For a hover in any other view it rests in the corner. */
export function HoverReadout() {
  const measured = useReply(() => {
    const [position, track] = [hover.value, laidTrack.value];
    if (position === null || !track?.extremes) return null;
    return async () => {
      const value = await call("colours.value_at", { position });
      return { position, words: value === null ? "No value" : formatMeasure(value) };
    };
  }).value;
  if (hover.value === null || hover.value === pickedCell.value) return null;
  const [first, ...others] = linesAt(hover.value);
  const at = pointer.value;
  const style = at && { "--x": `${at.x + OFFSET}px`, "--y": `${at.y + OFFSET}px` };
  return (
    <div class="card readout" role="tooltip" style={style ?? undefined}>
      <strong class="clipped">{first}</strong>
      {laidTrack.value?.extremes && (
        <span class="clipped">
          {measured?.position === hover.value ? measured.words : "…"} in {laidTrack.value.title}
        </span>
      )}
      {others.map((line, index) => (
        <span key={index} class="hint clipped">
          {line}
        </span>
      ))}
    </div>
  );
}
