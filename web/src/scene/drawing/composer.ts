/** Decides what one frame holds, within a budget, and fills the tube, the cloud and the badges. */

import { type Path, simplify } from "../geometry/chords.ts";
import type { Figure, Span } from "../geometry/figure.ts";
import { type Girth, girthOf } from "../geometry/girth.ts";
import { type HighlightedSpan, highlightedSpans, liftedRecords } from "../geometry/highlights.ts";
import { layOutIcons } from "../geometry/iconLayout.ts";
import type { Lens } from "../geometry/lens.ts";
import { arcsOf, isShown } from "../geometry/links.ts";
import { HIGHLIGHT_COLOURS, type Highlight } from "../themes.ts";
import type { Place, Spot, ViewerProps } from "../types.ts";
import { ICON_PIXELS } from "./atlas.ts";
import { type Badge, Badges, magnification } from "./badges.ts";
import { Cloud } from "./cloud.ts";
import { type Role, roleOf, type Shading } from "./shading.ts";
import { Skin } from "./skin.ts";
import { Tube } from "./tube.ts";
import type { Strand } from "./tubeMesh.ts";

/** What a frame may cost. */
export interface Budget {
  /** How far a drawn curve may lie from the true one, in device pixels. */
  readonly tolerance: number;
  readonly vertices: number;
  readonly mostSides: number;
  readonly dots: number;
}

export interface Frame {
  readonly figure: Figure | null;
  readonly props: ViewerProps;
  readonly lens: Lens;
  /** Device pixels for each CSS pixel. */
  readonly ratio: number;
}

const ROUGH = { tolerance: 1, budget: 4000 };
const CORNERS_PER_RADIUS = 3;
const FEWEST_CORNERS = 1000;
/** A highlight shorter than this on the screen is shown by a dot. */
const SHORTEST_STRAND_PIXELS = 10;
/** A thinner tube means a tangle, in which no icon could be traced to its strand. */
const THINNEST_WITH_ICONS = 1.7;
const MOST_HITS_AS_STRANDS = 250;
const FADE = { besideDots: 0.4, besideStrands: 0.68, besideRecords: 0.75 };
const LINK = { radius: 0.55, sides: 4 };
/** A sheet has no girth. This sizes the marks on it, and the shadows in its folds. */
const SHEET_RADIUS = 2;
const MOST_HIGHLIGHTED_ROWS = 4000;

export class Composer {
  readonly links: Tube;
  readonly tube: Tube;
  readonly cloud: Cloud;
  readonly skin: Skin;
  readonly badges: Badges;
  /** Of the tube or of a dot, in CSS pixels. */
  radius = 1;
  /** How much the parts that are not highlighted fade into the background. */
  fade = 0;
  private measured: { figure: Figure; view: string; girth: Girth } | null = null;

  constructor(shading: Shading) {
    this.links = new Tube(shading, 1 << 13);
    this.links.object.renderOrder = -1;
    this.tube = new Tube(shading, 1 << 17);
    this.cloud = new Cloud(shading);
    this.skin = new Skin(shading);
    this.badges = new Badges(shading);
  }

  get layers(): readonly (Tube | Cloud | Skin | Badges)[] {
    return [this.links, this.tube, this.cloud, this.skin, this.badges];
  }

  compose(frame: Frame, budget: Budget): void {
    const { figure, props, lens, ratio } = frame;
    for (const { batch } of this.layers) batch.commit(0);
    let badges: Badge[] = [];
    if (figure) {
      const hidden = new Set(props.hidden);
      const highlighted = highlightedSpans(figure, props, hidden);
      this.fade = highlighted.length && !figure.sheet ? FADE.besideDots : 0;
      if (figure.sheet) {
        this.skin.write(figure.sheet, budget.vertices, props.symbolAt);
        this.radius = SHEET_RADIUS;
        badges = this.rowBadges(figure, highlighted);
      } else if (figure.isCloud) {
        this.cloud.write(figure, lens, budget.dots);
        this.radius = this.cloud.radius;
        badges = this.rowBadges(figure, highlighted);
      } else {
        this.composeLinks(figure, hidden, lens);
        badges = this.composeCurves(figure, figure.wholeSpans(hidden), highlighted, frame, budget);
      }
    }
    this.badges.write(badges, lens.focal, this.radius, ratio);
  }

  private composeLinks(figure: Figure, hidden: ReadonlySet<number>, lens: Lens): void {
    const arcs = arcsOf(figure);
    if (!arcs) return;
    const spans = arcs.wholeSpans(new Set()).filter((_, link) => isShown(figure, link, hidden));
    const paths = simplify(arcs, spans, lens, { tolerance: 0.25, budget: arcs.count });
    this.links.write(arcs, strandsOf(paths, "link"), lens, LINK.radius, LINK.sides);
  }

  private composeCurves(
    figure: Figure,
    spans: readonly Span[],
    highlighted: readonly HighlightedSpan[],
    frame: Frame,
    budget: Budget,
  ): Badge[] {
    const { props, lens, ratio } = frame;
    const { radius, length } = this.girthIn(figure, spans, lens);
    const sides = Math.min(Math.max(Math.round(2 + 1.6 * radius * ratio), 4), budget.mostSides);
    // Corners much closer than the tube is thick would be hidden inside it.
    const useful = Math.max((CORNERS_PER_RADIUS * length) / radius, FEWEST_CORNERS);
    const detail = {
      tolerance: budget.tolerance / ratio,
      budget: Math.min(budget.vertices / sides, useful),
    };
    this.radius = radius;
    const paths = simplify(figure, spans, lens, detail);

    const areHitsMany = props.hits.length > MOST_HITS_AS_STRANDS;
    const long = highlighted.filter(
      (span) => !(areHitsMany && span.highlight === "hit") && !isShort(figure, span, lens),
    );
    const traced = (some: readonly Span[], role: Role, share = 0.5) =>
      strandsOf(simplify(figure, some, lens, { ...detail, budget: share * detail.budget }), role);
    const records = liftedRecords(figure, props);
    const lifted = spans.filter(({ curve }) => records.has(curve.record));
    const branch = props.branch
      .filter(({ record }) => !props.hidden.includes(record))
      .flatMap((place) => figure.spansOf(place));
    const strands = [
      ...strandsOf(paths, "plain"),
      ...traced(branch, "branch", 1),
      ...traced(lifted, "lifted"),
      ...(Object.keys(HIGHLIGHT_COLOURS) as Highlight[]).toReversed().flatMap((kind) =>
        traced(
          long.filter(({ highlight }) => highlight === kind),
          kind,
        ),
      ),
    ];
    this.tube.write(figure, strands, lens, this.radius, sides);

    if (long.length || branch.length) this.fade = FADE.besideStrands;
    if (lifted.length) this.fade = FADE.besideRecords;

    const drawnAsStrand = new Set(long);
    const dots = highlighted
      .filter((span) => !drawnAsStrand.has(span))
      .map(({ from, to, highlight }) => this.marker(figure, (from + to) / 2, highlight));
    const roleAt = (spot: Spot): Role => {
      if (records.has(spot.record)) return "lifted";
      return props.branch.some((place) => holds(place, spot)) ? "branch" : "plain";
    };
    return [...this.iconBadges(figure, paths, long, frame, roleAt), ...dots];
  }

  /** Judged from the front, so it is the same however the view is turned, and after a reload. */
  private girthIn(figure: Figure, spans: readonly Span[], lens: Lens): Girth {
    const view = `${lens.distance.toPrecision(5)} ${lens.camera.target} ${lens.width} ${lens.height} ${spans.length}`;
    if (this.measured?.figure !== figure || this.measured.view !== view) {
      const front = lens.fromTheFront();
      const girth = girthOf(figure, simplify(figure, spans, front, ROUGH), front);
      this.measured = { figure, view, girth };
    }
    return this.measured.girth;
  }

  private iconBadges(
    figure: Figure,
    paths: readonly Path[],
    highlighted: readonly HighlightedSpan[],
    { props, lens }: Frame,
    roleAt: (spot: Spot) => Role,
  ): Badge[] {
    const { symbolAt } = props;
    if (!symbolAt || this.radius < THINNEST_WITH_ICONS) return [];
    const scale = magnification(this.radius);
    const icons = layOutIcons(figure, paths, highlighted, lens, {
      height: scale * ICON_PIXELS,
      textOf: ({ record, position }) => symbolAt(record, position),
      widthOf: (text) => scale * this.badges.atlas.widthOf(text),
    });
    return icons.map(({ spot, point, text, highlight }) => ({
      point,
      text,
      symbol: figure.offsetOf(spot.record) + spot.position,
      role: roleOf(highlight ?? roleAt(spot)),
      isMarker: highlight !== null && highlight !== "selection",
      diameter: 2.3 * this.radius + 2,
    }));
  }

  private rowBadges(figure: Figure, highlighted: readonly HighlightedSpan[]): Badge[] {
    const rows = highlighted.reduce((sum, { from, to }) => sum + to - from + 1, 0);
    const step = Math.ceil(rows / MOST_HIGHLIGHTED_ROWS);
    return highlighted.flatMap(({ from, to, highlight }) =>
      Array.from({ length: Math.ceil((to - from + 1) / step) }, (_, index) =>
        this.marker(figure, Math.round(from + index * step), highlight),
      ),
    );
  }

  private marker(figure: Figure, sample: number, highlight: Highlight): Badge {
    return {
      point: figure.pointAt(sample),
      text: "",
      symbol: 0,
      role: roleOf(highlight),
      isMarker: true,
      diameter: 2 * this.radius + (highlight === "hit" ? 5 : 9),
    };
  }
}

function strandsOf(paths: readonly Path[], role: Role): Strand[] {
  return paths.map(({ curve, samples }) => ({ curve, samples, role: roleOf(role) }));
}

function holds({ record, start, end }: Place, spot: Spot): boolean {
  return record === spot.record && start <= spot.position && spot.position < end;
}

/** Judged at five points of it, so that a loop which ends where it began is not short. */
function isShort(figure: Figure, { from, to }: Span, lens: Lens): boolean {
  const start = figure.pointAt(from);
  lens.look(...start);
  const limit = (SHORTEST_STRAND_PIXELS * lens.depth) / lens.focal;
  return [0.19, 0.47, 0.73, 1].every((share) => {
    const [x, y, z] = figure.pointAt(Math.min(from + share * (to - from), to));
    return Math.hypot(x - start[0], y - start[1], z - start[2]) < limit;
  });
}
