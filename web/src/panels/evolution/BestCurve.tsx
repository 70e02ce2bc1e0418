import { effect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { createViewer } from "../../scene/index.ts";
import { engineStatus } from "../../state/engine.ts";
import { likeness, phase, plan, setup, targetTitle } from "../../state/evolution.ts";
import { theme } from "../../state/theme.ts";

/** The best curve so far, over the ghost of its target. */
export function BestCurve() {
  const container = useRef<HTMLDivElement>(null);
  const [isDown, setDown] = useState(false);

  useLayoutEffect(() => {
    const viewer = createViewer(container.current as HTMLElement, {
      onFailure: () => setDown(true),
      onRestored: () => setDown(false),
    });
    const disposers = [
      effect(() => viewer.update({ theme: theme.value, label: "The best curve so far" })),
      effect(() => viewer.update({ live: phase.value === "running" })),
      effect(() => {
        const { ghost = null, colouring = null } = setup.value ?? {};
        viewer.update({ shape: likeness.value?.shape ?? null, ghost, colouring });
      }),
      plan.subscribe(() => viewer.setCamera(null)),
    ];
    return () => {
      for (const dispose of disposers) dispose();
      viewer.destroy();
    };
  }, []);

  return (
    <>
      <div class="canvas" ref={container} />
      <p class="clipped hint evolution-caption">
        <strong>{targetTitle}</strong> {setup.value?.ghost && "The target is grey. Drag to turn."}
      </p>
      {isDown && <p class="evolution-note">The browser gives this view no WebGL to draw with.</p>}
      {engineStatus.value.phase === "starting" && <p class="evolution-note">Starting Python…</p>}
    </>
  );
}
