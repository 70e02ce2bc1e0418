import { FileButton } from "../../controls/FileButton.tsx";
import { Icon } from "../../controls/Icon.tsx";
import type { NamedTarget } from "../../domain/protocol.ts";
import { opening } from "../../state/engine.ts";
import {
  aimAtFile,
  aimAtModel,
  isDrawing,
  plan,
  replan,
  startDrawing,
} from "../../state/evolution.ts";
import { isCurrent, sequences } from "../../state/model.ts";

function Target({ name, title, sketch }: NamedTarget) {
  return (
    <button
      type="button"
      title={sketch.length ? title : undefined}
      aria-label={title}
      aria-pressed={plan.value.name === name && !plan.value.outline && !isDrawing.value}
      onClick={() => replan({ name, outline: null })}
    >
      {sketch.length ? (
        <svg viewBox="-110 -110 220 220" aria-hidden="true">
          <polyline points={sketch.join(" ")} />
        </svg>
      ) : (
        title
      )}
    </button>
  );
}

export function Targets() {
  const named = (hasSketch: boolean) =>
    opening.targets
      .filter(({ sketch }) => sketch.length > 0 === hasSketch)
      .map((target) => <Target key={target.name} {...target} />);
  return (
    <section class="stack evolution-targets" aria-label="Target">
      <div class="evolution-shapes">{named(true)}</div>
      <div class="evolution-choices">
        <button type="button" aria-pressed={isDrawing.value} onClick={startDrawing}>
          <Icon name="pencil" /> Draw
        </button>
        <FileButton
          label="A file of points, a sequence or a .gms model"
          onFiles={([file]) => aimAtFile(file)}
        >
          <Icon name="open" /> File
        </FileButton>
        <button
          type="button"
          title="Other letters with the shape of the model in the page"
          disabled={!isCurrent.value || !sequences.value}
          onClick={aimAtModel}
        >
          My model
        </button>
      </div>
      <div class="evolution-choices">{named(false)}</div>
    </section>
  );
}
