import { legend } from "../state/stage.ts";

export function Legend() {
  if (!legend.value) return null;
  const { title, kind, entries, ramp } = legend.value;
  const isGradient = kind === "gradient";
  return (
    <figure class="legend" aria-label="Legend">
      <figcaption class="clipped">{title}</figcaption>
      {isGradient && (
        <div class="row gradient">
          <span class="clipped">{entries[0].label}</span>
          <span class="ramp" style={{ background: `linear-gradient(to right, ${ramp.join()})` }} />
          <span class="clipped">{entries[1].label}</span>
        </div>
      )}
      {entries.slice(isGradient ? 2 : 0).map(({ label, colour }, index) => (
        <div key={index} class="row" title={label}>
          <span class="swatch" style={{ background: colour }} />
          <span class="clipped">{label}</span>
        </div>
      ))}
    </figure>
  );
}
