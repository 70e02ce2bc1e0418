import { useCallback, useMemo } from "preact/hooks";
import { featuresAt } from "../domain/sequences.ts";
import { steerTo } from "../state/closeUp.ts";
import { features } from "../state/features.ts";
import { AxisPlot } from "./axis/AxisPlot.tsx";
import { Viewport } from "./axis/viewport.ts";
import type { Painter } from "./canvas/Layer.tsx";
import { layFeatures } from "./strip/lanes.ts";
import { Overview } from "./strip/Overview.tsx";
import {
  LANE_HEIGHT,
  LANES_TOP,
  paintFeatures,
  paintSymbols,
  readableCell,
} from "./strip/painting.ts";
import { withSequences } from "./withSequences.tsx";
import { ZoomButtons } from "./ZoomButtons.tsx";

/** The symbols in the curve's colours, with their features, under an overview of all records. */
export const SequenceStrip = withSequences(({ all }) => {
  const cell = useMemo(() => readableCell(all), []);
  const laid = useMemo(() => layFeatures(features.value), [features.value]);
  const viewport = useMemo(() => new Viewport(all.codes.length, cell, "close", steerTo), []);
  const lanes = laid.reduce((most, { lane }) => Math.max(most, lane + 1), 0);

  const paint = useCallback<Painter>(
    (pen, { width }) => {
      paintSymbols(pen, all, viewport.shown.value, width, cell);
      paintFeatures(pen, laid, viewport.shown.value, width);
    },
    [laid],
  );

  function featureAt(position: number, y: number) {
    const lane = Math.floor((y - LANES_TOP) / LANE_HEIGHT);
    const found = laid.findLast((f) => f.lane === lane && f.start <= position && position < f.end);
    return found?.feature.ranges;
  }

  return (
    <div class="panel strip">
      <div class="row">
        <Overview all={all} viewport={viewport} />
        <ZoomButtons subject="the strip" onZoom={(factor) => viewport.zoom(factor)} />
      </div>
      <AxisPlot
        label="Symbols"
        all={all}
        viewport={viewport}
        height={LANES_TOP + lanes * LANE_HEIGHT}
        paint={paint}
        thingAt={featureAt}
        describe={(at) =>
          [...new Set(featuresAt(features.value, at).map(({ name }) => name))].join(", ")
        }
      />
    </div>
  );
});
