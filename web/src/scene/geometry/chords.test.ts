import { expect, test } from "vitest";
import { coil, line, shapeOf } from "../testShapes.ts";
import { type Path, simplify } from "./chords.ts";
import { Figure } from "./figure.ts";
import { aimed, FRONT_VIEW, framing } from "./framing.ts";
import { Lens } from "./lens.ts";

const SIZE = { width: 800, height: 600 };
const whole = (figure: Figure) => figure.wholeSpans(new Set());
const framed = (figure: Figure) => new Lens(framing(figure, FRONT_VIEW, SIZE), SIZE);
const corners = (paths: Path[]) => paths.reduce((sum, { samples }) => sum + samples.length, 0);

/** The farthest that any sample on the screen lies from where the paths draw it, in pixels. */
function worstError(figure: Figure, paths: Path[], lens: Lens): number {
  const errors = new Float64Array(figure.count).fill(Number.POSITIVE_INFINITY);
  for (const { samples } of paths) {
    samples.slice(1).forEach((to, index) => {
      const from = samples[index];
      const [a, b] = [figure.pointAt(from), figure.pointAt(to)];
      for (let sample = from; sample <= to; sample++) {
        const share = (sample - from) / (to - from);
        const point = figure.pointAt(sample);
        const stray = Math.hypot(
          ...point.map((v, axis) => a[axis] + share * (b[axis] - a[axis]) - v),
        );
        lens.look(...point);
        errors[sample] = (stray * lens.focal) / lens.depth;
      }
    });
  }
  return errors.reduce((worst, error, sample) => {
    lens.lookAtSample(figure.xyz, sample);
    return lens.isOnScreen ? Math.max(worst, error) : worst;
  }, 0);
}

test("a straight line needs two corners, however many samples it has", () => {
  const figure = new Figure(shapeOf({ at: line(), length: 100, samples: 5000 }));
  const paths = simplify(figure, whole(figure), framed(figure), { tolerance: 0.2, budget: 100 });
  expect(paths.map(({ samples }) => samples)).toEqual([[0, 4999]]);
});

test.each([1, 7, 32, 64])("a coil of %i turns stays within the tolerance", (turns) => {
  const figure = new Figure(shapeOf({ at: coil(turns, 2), length: 100, samples: 16_385 }));
  const lens = framed(figure);
  const paths = simplify(figure, whole(figure), lens, { tolerance: 0.3, budget: 10_000 });
  expect(worstError(figure, paths, lens)).toBeLessThan(0.33);
  expect(corners(paths)).toBeLessThan(figure.count / 3);
});

const genome = new Figure(shapeOf({ at: coil(3000, 0.05), length: 50_000, samples: 100_000 }));

test("within a small budget the curve is still whole", () => {
  const paths = simplify(genome, whole(genome), framed(genome), { tolerance: 0.2, budget: 500 });
  expect(corners(paths)).toBeLessThanOrEqual(502);
  expect(paths.map(({ samples }) => [samples[0], samples.at(-1)])).toEqual([[0, 99_999]]);
});

test("the same budget gives full detail close up, as nothing off the screen takes any", () => {
  const lens = new Lens(aimed(FRONT_VIEW, [3, 0, 0], 0.12), SIZE);
  const paths = simplify(genome, whole(genome), lens, { tolerance: 0.2, budget: 800 });
  expect(corners(paths)).toBeGreaterThan(100);
  expect(worstError(genome, paths, lens)).toBeLessThan(0.22);
});

test("a part of a curve keeps its exact ends", () => {
  const span = { curve: genome.curves[0], from: 1234.5, to: 40_000.25 };
  const [{ samples }] = simplify(genome, [span], framed(genome), { tolerance: 1, budget: 500 });
  expect([samples[0], samples.at(-1)]).toEqual([1234.5, 40_000.25]);
});
