import { colouring } from "../state/model.ts";

export function Legend() {
  if (!colouring.value) return null;
  const { title, kind, entries, ramp } = colouring.value.legend;
  const isGradient = kind === "gradient";
  return (
    <figure class="card legend" aria-label="Legend">
      <figcaption class="clipped">{title}</figcaption>
      {isGradient && (
        <>
          <div class="ramp" style={{ background: `linear-gradient(to right, ${ramp.join()})` }} />
          <div class="row spread">
            <span>{entries[0].label}</span>
            <span>{entries[1].label}</span>
          </div>
        </>
      )}
      <ul>
        {entries.slice(isGradient ? 2 : 0).map(({ label, colour }, index) => (
          <li key={index} title={label}>
            <span class="swatch" style={{ background: colour }} />
            <span class="clipped">{label}</span>
          </li>
        ))}
      </ul>
    </figure>
  );
}
