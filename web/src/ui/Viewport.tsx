import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { createViewer } from "../scene/index.ts";
import { openClose } from "../state/closeUp.ts";
import { labelEvents, showLabelsIn } from "../state/labels.ts";
import {
  linkingEvents,
  linkTo,
  mainViewer,
  type Subjects,
  showIn,
  turningEvents,
  turnWithModel,
} from "../state/stage.ts";
import { Fault } from "./Fault.tsx";
import { HoverReadout } from "./HoverReadout.tsx";
import { Remark } from "./Remark.tsx";

const FAILURES = {
  "no-webgl":
    "This browser gives the page no WebGL, so it cannot draw the curve. Turn on hardware acceleration, or try another browser. The other views still work, and Export can draw an SVG.",
  "context-lost": "The browser took back the graphics context. Your input and model are kept.",
};

interface Props {
  subjects: Subjects;
  /** The model's own view shares the hover and the selection; the control's does not. */
  isMain?: boolean;
  /** The row above the curve. */
  children: ComponentChildren;
}

export function Viewport({ subjects, isMain, children }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<keyof typeof FAILURES | null>(null);
  const [attempt, setAttempt] = useState(0);

  useLayoutEffect(() => {
    setFailure(null);
    const viewer = createViewer(container.current as HTMLElement, {
      ...(isMain ? { ...linkingEvents, ...labelEvents } : turningEvents),
      onFailure(cause) {
        setFailure(cause);
        if (isMain) mainViewer.value = null;
      },
      onRestored() {
        setFailure(null);
        if (isMain) mainViewer.value = viewer;
      },
    });
    const disposers = [
      ...showIn(viewer, subjects),
      ...(isMain ? [...linkTo(viewer), openClose(), showLabelsIn(viewer)] : turnWithModel(viewer)),
    ];
    if (isMain) mainViewer.value = viewer;
    return () => {
      for (const dispose of disposers) dispose();
      viewer.destroy();
    };
  }, [attempt]);

  return (
    <div class="viewport">
      <div class="row stage-title">{children}</div>
      <Remark text={subjects.remark} isMain={isMain} />
      <div class="scene">
        <div class="canvas" ref={container} />
        {isMain && <HoverReadout />}
      </div>
      {failure && <Fault message={FAILURES[failure]} onRetry={() => setAttempt(attempt + 1)} />}
    </div>
  );
}
