// Written by scripts/protocol from the types in gms_core. Do not edit it by hand.

export interface Tasks {
  "comparing.compare"(args: { reference: number }): ComparisonStep;
  "finding.matches"(args: Record<string, never>): MatchStep;
  "labels.labels"(args: { view: Record<string, unknown>; width: number; height: number; radius: number; earlier: Placed[] }): LabelStep;
  "plots.identities"(args: { x: Range; y: Range }): IdentityStep;
  "runs.run"(args: { choices: Record<string, boolean | number | string | null>; part: Place[] | null; origin: "scratch" | "shown" | "saved"; knots: Float32Array<ArrayBuffer> | null; scheme: string | null; names: Record<string, string>; track: Upload | null; limits?: [number | null, number | null] | null; column?: string | null; hidden?: number[] | null }): Frame;
  "sweeps.sweep"(args: { setting: string }): SweepStep;
  "trials.agreement"(args: Record<string, never>): AgreementStep;
  "trials.control"(args: Record<string, never>): ControlStep;
}

export interface Calls {
  "branches.align"(args: { record: number; position: number }): Alignment | null;
  "branches.branch"(args: { record: number; position: number }): Branch | null;
  "choosing.in_input"(args: { query: string }): Listing;
  "choosing.in_model"(args: { query: string; names: Record<string, string> }): number[];
  "colours.recolour"(args: { scheme: string | null; names: Record<string, string>; track: Upload | null; limits?: [number | null, number | null] | null; column?: string | null; hidden?: number[] | null }): Colouring;
  "colours.value_at"(args: { position: number }): number | null;
  "comparing.difference_file"(args: { name: string }): string;
  "composition.keywords"(args: { ranges: Range[] }): Keyword[];
  "composition.stretch_file"(args: { extension: "tsv" | "bed" }): string;
  "composition.stretches"(args: Record<string, never>): Stretch[];
  "evolving.advance"(args: Record<string, never>): Generation;
  "evolving.begin"(args: { plan: Plan; bred: Bred | null }): Generation;
  "evolving.drawn"(args: { points: Float32Array<ArrayBuffer> }): Outline;
  "evolving.first_letters"(args: Record<string, never>): FirstLetters;
  "evolving.modelled"(args: Record<string, never>): Outline;
  "evolving.opened"(args: { file: Upload }): Outline;
  "exports.file_name"(args: { view: Record<string, unknown> }): string;
  "exports.footer"(args: { legend: Legend | null; view: Record<string, unknown>; swept: number | null }): Footer;
  "exports.signed"(args: { png: Upload; view: Record<string, unknown>; swept: number | null }): Uint8Array<ArrayBuffer>;
  "exports.write"(args: { extension: string; view: Record<string, unknown>; swept?: number | null; highlight?: Highlight | null }): Uint8Array<ArrayBuffer>;
  "finding.units"(args: { index: number; start: number; end: number }): Units;
  "inputs.has_sequence"(args: { file: Upload }): boolean;
  "inputs.read"(args: { text: string; files: Upload[]; reading: Reading }): SequenceSummary | TableSummary;
  "labels.points_named"(args: { name: string }): number[];
  "opening.opening"(args: Record<string, never>): Opening;
  "panels.affinities"(args: { x: Range; y: Range; size: number }): Uint8Array<ArrayBuffer>;
  "panels.align_at"(args: { x: number; y: number; slack: number }): Alignment;
  "panels.align_match"(args: { index: number }): Alignment;
  "panels.diagonals"(args: Record<string, never>): Diagonals;
  "panels.match_file"(args: { extension: "paf" | "bedpe" | "bed" | "gff3" | "tsv" }): string;
  "panels.profile"(args: { name: "curvature" | "fit" | "parting" }): Float32Array<ArrayBuffer>;
  "panels.snapshot"(args: { time: number }): Snapshot;
  "plots.prefers_identity"(args: Record<string, never>): boolean;
  "plots.write"(args: { plot: "matches" | "identity"; extension: "svg" | "tsv"; x: Range; y: Range; names: Record<string, string>; hidden: number[] }): Uint8Array<ArrayBuffer>;
  "runs.refused"(args: { choices: Record<string, boolean | number | string | null>; part: Place[] | null; optional: string[] }): Refused;
  "tracing.fasta"(args: { places: Place[]; strand: number; names: Record<string, string> }): string;
  "tracing.feature_fasta"(args: { feature: number; names: Record<string, string> }): string;
  "tracing.search"(args: { query: string; names: Record<string, string> }): Hits[];
  "trials.colour_control"(args: Record<string, never>): Colouring | null;
  "trials.fit"(args: Record<string, never>): number;
}

/** The last step has the agreement at each position, and its mean. */
export interface AgreementStep {
  done: boolean;
  progress: number;
  overall: number | null;
  profile: Float32Array<ArrayBuffer> | null;
}

/** For each column, a character (or a word or line, in a list) and its position: -1 at a gap. */
export interface AlignedRow {
  symbols: string | string[];
  positions: Int32Array<ArrayBuffer>;
}

/** Two places, one above the other. A mark is "|" for equal symbols and "+" for similar ones. */
export interface Alignment {
  query: AlignedRow;
  target: AlignedRow;
  marks: string;
  strand: "+" | "-";
}

/** A line along the curve from `tail` to an arrowhead at `head`, `shift` to its left. */
export interface Band {
  tail: number;
  head: number;
  shift: number;
  colour: string | null;
}

/** A rounded rectangle. Several `colours` are a gradient from left to right. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  corner: number;
  colours: string[];
  outline: string | null;
}

/** `places` are the branch in every record that takes it. */
export interface Branch {
  summary: string;
  groups: Takers[];
  places: Place[];
}

/** What the page keeps of the best sequence, and an evolution can go on from. */
export interface Bred {
  letters: string;
  alphabet: "dna" | "rna" | "protein" | "text";
  choices: Record<string, boolean | number | string | null>;
  scores: number[];
}

/** Text in a box whose middle lies (`dx`, `dy`) from the anchor. The box is ample for it. */
export interface Caption {
  text: string;
  size: number;
  bold: boolean;
  muted: boolean;
  width: number;
  height: number;
  dx: number;
  dy: number;
  leader: boolean;
  align: "start" | "middle" | "end";
}

export interface Choice {
  value: boolean | number | string | null;
  title: string;
  hint: string;
}

/**
 * A palette index for each symbol or row, and the palette as flat RGB.
 *
 * `note` says what the reader of the user's annotation file guessed or dropped.
 * The `track` can be hovered and searched whichever scheme gives the colours.
 */
export interface Colouring {
  scheme: string;
  indices: Uint8Array<ArrayBuffer>;
  palette: Uint8Array<ArrayBuffer>;
  legend: Legend;
  note: string;
  track: Track | null;
}

export interface Comparison {
  headline: string;
  remarks: Remark[];
  events: SharedDifference[];
  groups: Group[];
  formats: DifferenceFormat[];
}

/** The last step holds the comparison. */
export interface ComparisonStep {
  done: boolean;
  progress: number;
  comparison: Comparison | null;
}

/** All that the HTML export and the widget show. A map has `rows`, and a surface a `grid`. */
export interface Content {
  title: string;
  remark: string;
  geometry: Geometry;
  records: ExhibitRecord[];
  rows: Rows | null;
  grid: GridCells | null;
  hidden: number[];
  camera: Pose | null;
  side: [number, number, number];
  slide: [number, number];
  indices: Uint8Array<ArrayBuffer>;
  palette: Uint8Array<ArrayBuffer>;
  legend: Legend;
  footer: Footer;
  labels: Placed[];
  narrowLabels: Placed[];
}

/** The last step has the control's mean fit, and a remark on its shape. */
export interface ControlStep {
  done: boolean;
  progress: number;
  shape: Geometry | null;
  fit: number | null;
  remark: string;
}

/** Vertices `start` to `end`, half-open, evenly spaced from position `first` to `last`. */
export interface Curve {
  record: number;
  start: number;
  end: number;
  first: number;
  last: number;
}

/**
 * Gapless pieces of every match.
 *
 * Piece i pairs `lengths[i]` positions from `xs[i]` and `ys[i]`, and is of match `owners[i]`.
 */
export interface Diagonals {
  xs: Int32Array<ArrayBuffer>;
  ys: Int32Array<ArrayBuffer>;
  lengths: Int32Array<ArrayBuffer>;
  owners: Int32Array<ArrayBuffer>;
}

export interface DifferenceFormat {
  name: string;
  title: string;
  extension: string;
}

/** A simulated input is long, so it comes as a `gzipped` file, and has no `text`. */
export interface Example {
  key: string;
  title: string;
  blurb: string;
  group: string;
  text: string;
  gzipped: Uint8Array<ArrayBuffer> | null;
  names: Record<string, string>;
  reading: Reading;
  choices: Record<string, boolean | number | string | null>;
}

/** `separator` parts the symbols. A feature is a name, a start and an end. */
export interface ExhibitRecord {
  name: string;
  length: number;
  sequence: string;
  separator: string;
  features: [string, number, number][];
}

/** Its ranges are in reading order. */
export interface Feature {
  kind: string;
  name: string;
  strand: number;
  ranges: Range[];
}

/**
 * The control for one setting, with the value in force. A number is shown times `scale`.
 *
 * Its `place` is in sight ("main"), in one "row" of small controls, or under "more" settings.
 * One placed with the "matches" acts only on their list, and is shown while that is.
 * A change `resets` other settings, `restarts` the fold from scratch, and `reframes` the view.
 */
export interface Field {
  name: string;
  label: string;
  hint: string;
  value: boolean | number | string | null;
  control: "choice" | "switch" | "integer" | "number";
  choices: Choice[];
  slider: Slider | null;
  scale: number;
  place: "main" | "row" | "more" | "matches";
  resets: string[];
  restarts: boolean;
  reframes: boolean;
}

/** A sequence to start from, and why its codons cannot be exchanged, if they cannot. */
export interface FirstLetters {
  name: string;
  letters: string;
  alphabet: "dna" | "rna" | "protein" | "text";
  codonFault: string;
}

/**
 * The legend and the caption under a picture, `width` units wide and ending at `bottom`.
 *
 * The browser paints this too, under its own pictures, with the two inks of its theme.
 */
export interface Footer {
  width: number;
  bottom: number;
  boxes: Box[];
  labels: Text[];
  notes: Text[];
}

/**
 * The fields of a model, and what the other views must know of its settings.
 *
 * `matchLimits` holds the user's limits on matches as one text, which is empty without any.
 * `closeUp` is how many symbols to show at first, of a shape too long to be seen whole.
 */
export interface Form {
  fields: Field[];
  scanSize: number;
  closeUp: number | null;
  drawsMatches: boolean;
  matchLimits: string;
  sweeps: Sweep[];
}

/** An entry of the Export menu. A `still` picture shows the very pose that is on screen. */
export interface Format {
  extension: string;
  title: string;
  detail: string;
  group: string;
  still: boolean;
}

/**
 * One reply of a run. Each optional part is sent when it changes.
 *
 * `remark` is what the user needs to know to read the shape, and `details` can wait.
 * `weakerEvalue` would draw the best weaker matches, where none is significant.
 * `knots` come with a finished shape that its settings alone would not bring back.
 * `side` points to where a new shape shows most. One that grew from the last keeps its side.
 */
export interface Frame {
  done: boolean;
  progress: number;
  shape: Geometry | null;
  subject?: Subject;
  grid?: GridCells;
  form?: Form;
  colouring?: Colouring;
  remark: string;
  details?: string;
  weakerEvalue?: number | null;
  knots?: Float32Array<ArrayBuffer>;
  side?: [number, number, number];
}

/** Each optional part is sent when it changes. */
export interface Generation {
  done: boolean;
  progress: number;
  bred: Bred;
  likeness?: Likeness;
  setup?: Setup;
}

/** What the viewer draws. It has no line, so `coords` of one axis get a second. */
export interface Geometry {
  kind: "curves" | "points" | "surface";
  dim: number;
  coords: Float32Array<ArrayBuffer>;
  lengths: number[];
  curves: Curve[];
  period: number | null;
  links: Links | null;
  laneGap: number | null;
  lattice?: Lattice;
}

/**
 * What a viewer says of each cell, row by row. Its symbol is `vocabulary[codes[cell]]`.
 *
 * `positions` count from 0 in the row's record, and are -1 in a gap. Rows that were laid out as
 * they are, without gaps, have none. Each row has one of `records`, and `names` if those differ.
 */
export interface GridCells {
  size: [number, number];
  codes: Int32Array<ArrayBuffer>;
  vocabulary: string[];
  positions: Int32Array<ArrayBuffer> | null;
  records: number[];
  names: string[];
}

/** Records with the same structure. `events` index the comparison's. */
export interface Group {
  structure: string;
  colour: string;
  records: number[];
  events: number[];
}

/** The places that the stage paints in colours of their own, with a swatch for each. */
export interface Highlight {
  places: Place[];
  legend: Legend;
}

/** `feature` counts through the features of the records, and then through those of the track. */
export interface Hit {
  record: number;
  start: number;
  end: number;
  strand: number;
  label: string;
  feature: number | null;
}

/** The first hits of one meaning of a query. */
export interface Hits {
  meaning: "position" | "name" | "motif";
  total: number;
  hits: Hit[];
}

/**
 * Rows of cells between the edges `ys`, in columns between `xs`.
 *
 * A cell is 0 under `floor`, and NaN if it is not measured. The ramps run from `low` to 1.
 */
export interface Identities {
  cells: Float32Array<ArrayBuffer>;
  xs: Int32Array<ArrayBuffer>;
  ys: Int32Array<ArrayBuffer>;
  window: number;
  floor: number;
  low: number;
  light: string[];
  dark: string[];
  unmeasured: string;
}

/** The last step holds the map, or says why there is none. */
export interface IdentityStep {
  done: boolean;
  progress: number;
  identities: Identities | null;
  refusal: string;
}

/** How often a word is `found`, and would be `expected` at the rate of the rest. */
export interface Keyword {
  word: string;
  found: number;
  expected: number;
}

/** Row r has the label `names[indices[r]]`. */
export interface LabelColumn {
  title: string;
  indices: Int32Array<ArrayBuffer>;
  names: string[];
}

export interface LabelStep {
  done: boolean;
  progress: number;
  labels: Placed[] | null;
}

/**
 * Vertices in rows by columns of this `size`, evenly spread over a grid of so many `cells`.
 *
 * The last row or column of a `closed` axis repeats the first.
 */
export interface Lattice {
  size: [number, number];
  cells: [number, number];
  closed: [boolean, boolean];
}

/**
 * How a table is laid out. `width` counts all columns, of which a wide table lists a part.
 *
 * `headerRow` is 0 without a header, and null if that is the question. It may be any of the first
 * `topRows`. The first of the `sheets` is the one that was read.
 */
export interface Layout {
  columns: TableColumn[];
  width: number;
  hasFixedRoles: boolean;
  headerRow: number | null;
  topRows: number;
  sheets: string[];
}

export interface Legend {
  title: string;
  swatches: Swatch[];
  ramp: Ramp | null;
}

/** The best curve at the target's size, and the `knots` and `view` that show its model so. */
export interface Likeness {
  shape: Geometry;
  knots: Float32Array<ArrayBuffer>;
  view: unknown;
  fasta: string;
  caption: string;
}

export interface Limits {
  curves: number;
  bytes: number;
}

/** `points` rows of `coords` for each link, and its two ends' `records` and `positions`. */
export interface Links {
  coords: Float32Array<ArrayBuffer>;
  records: Int32Array<ArrayBuffer>;
  positions: Int32Array<ArrayBuffer>;
  points: number;
}

export interface ListedRecord {
  index: number;
  id: string;
  description: string;
  length: number;
}

/** As many of the `total` as one model can hold. */
export interface Listing {
  total: number;
  records: ListedRecord[];
}

/** A significant match. `index` is its place in the workspace's list. */
export interface Match {
  index: number;
  kind: "direct" | "inverted" | "tandem";
  query: Place;
  target: Place;
  identity: number;
  score: number;
  evalue: number;
  period: number | null;
  copies: number | null;
  isStacked: boolean;
}

/**
 * The last step holds the matches, and a note if the search left any out.
 *
 * Without matches the note says why, and `weakerEvalue` would list the best weaker ones, if any.
 */
export interface MatchStep {
  done: boolean;
  progress: number;
  matches: Match[] | null;
  note: string;
  weakerEvalue?: number | null;
}

/** A target of evolution. A shape has a `sketch`: x and y from -100 to 100, with y downward. */
export interface NamedTarget {
  name: string;
  title: string;
  sketch: number[];
}

/** The examples, and the first of them read and folded. */
export interface Opening {
  version: string;
  examples: Example[];
  limits: Limits;
  labelKinds: [string, string][];
  targets: NamedTarget[];
  summary: SequenceSummary | TableSummary;
  frame: Frame;
}

/** The sequence that a region was cut from. `period` is set across a circle's origin. */
export interface Origin {
  name: string;
  offset: number;
  period: number | null;
}

/** A published shape that is the target. Its own length and settings suit it best. */
export interface Original {
  alphabet: "dna" | "rna" | "protein" | "text";
  length: number;
  size: number;
  decay: number;
  amplifier: string;
  radius: number;
}

/** The user's own target: x, y and z of each of its points. */
export interface Outline {
  points: Float32Array<ArrayBuffer>;
  original: Original | null;
}

/** A half-open range of a record. Across the origin of a circle, `end` exceeds the length. */
export interface Place {
  record: number;
  start: number;
  end: number;
}

/**
 * What is drawn at `position` of a record. Lengths are on the screen, and y runs down.
 *
 * An `arrow` on the curve shows its reading direction. `own` numbers the user's labels.
 */
export interface Placed {
  kind: "own" | "structures" | "features" | "ticks" | "arrows" | "names";
  record: number;
  position: number;
  caption: Caption | null;
  band: Band | null;
  arrow: boolean;
  own: number | null;
}

/** The arguments of `evolve`. Null leaves the choice to it. `name` counts without `outline`. */
export interface Plan {
  name: string;
  outline: Outline | null;
  alphabet: "dna" | "rna" | "protein" | "text" | null;
  length: number | null;
  scanSize: number | null;
  decay: number | null;
  start: FirstLetters | null;
  locked: string;
  synonymous: boolean;
  seed: number;
}

/** A camera. `fov` is its vertical field of view, in degrees. */
export interface Pose {
  position: [number, number, number];
  target: [number, number, number];
  up: [number, number, number];
  fov: number;
}

/** A gradient through evenly spaced colours, with a label at each end. */
export interface Ramp {
  colours: string[];
  low: string;
  high: string;
}

/** A half-open range of positions, which count from 0 over all records end to end. */
export interface Range {
  start: number;
  end: number;
}

/**
 * How to read the input. A `readAs` of null leaves that to the reader.
 *
 * `roles`, `headerRow` and `sheet` are what the user said of a table.
 * `encoding` overrules the guess at how the files are encoded.
 */
export interface Reading {
  readAs: "dna" | "rna" | "protein" | "text" | "table" | null;
  unit: "character" | "word" | "line";
  keepCase: boolean;
  roles: Record<string, "name" | "label" | "value" | "ignored">;
  headerRow: number | null;
  sheet: string | null;
  encoding?: string | null;
}

/** The choices to give up, and what to tell the user of that. */
export interface Refused {
  names: string[];
  note: string;
}

export interface Remark {
  words: string;
  records: number[];
}

/** If they are `named`, the first label is each row's name. */
export interface Rows {
  named: boolean;
  labels: LabelColumn[];
}

/** The settings and the view inside a `.gms` file. Anyone may have written the view. */
export interface Saved {
  choices: Record<string, boolean | number | string | null>;
  view: unknown;
}

export interface SequenceSummary {
  decoded: boolean;
  note: string;
  preview: string;
  saved: Saved | null;
  kind: "sequences";
  records: number;
  ids: string[];
  lengths: number[];
  alphabet: "dna" | "rna" | "protein" | "text";
  isPicture?: boolean;
}

/**
 * The modelled records, end to end.
 *
 * Record r holds positions `starts[r]` to `starts[r + 1]`.
 * The symbol at position p is `vocabulary[codes[p]]`.
 */
export interface Sequences {
  alphabet: "dna" | "rna" | "protein" | "text";
  unit: "character" | "word" | "line";
  ids: string[];
  descriptions: string[];
  starts: Int32Array<ArrayBuffer>;
  circular: Uint8Array<ArrayBuffer>;
  origins: Origin[];
  codes: Uint8Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
  vocabulary: string[];
  features: Feature[];
}

/** What stays through an evolution. `free` is 1 for each letter that may change. */
export interface Setup {
  measure: string;
  ghost: Float32Array<ArrayBuffer> | null;
  colouring: Colouring;
  free: Uint8Array<ArrayBuffer>;
}

/** A difference that `records` share. `places` are its ranges in them and in the reference. */
export interface SharedDifference {
  title: string;
  where: string;
  size: number;
  records: number[];
  places: Place[];
}

export interface Slider {
  min: number;
  max: number;
  step: number;
}

/**
 * What the scanner holds at `time`: for each slot shown, its node's position and amplitude.
 *
 * A position is -1 where the window hangs over the end of a linear record.
 * An offset is how far a node is ahead of the window's centre.
 */
export interface Snapshot {
  time: number;
  scanSize: number;
  positions: Int32Array<ArrayBuffer>;
  offsets: Float32Array<ArrayBuffer>;
  amplitudes: Float32Array<ArrayBuffer>;
}

/** One reply of a task, which goes on for as long as the page asks for more. */
export interface Step {
  done: boolean;
  progress: number;
}

export interface Stretch {
  place: Place;
  contrast: number;
  gc: number | null;
  words: Keyword[];
  features: string[];
}

/**
 * The sequences or the rows of a table, with each colouring's name and title.
 *
 * Where the rows are records, `mappedLengths` has their lengths.
 */
export interface Subject {
  title: string;
  sequences: Sequences | null;
  rows: Rows | null;
  mappedLengths: Int32Array<ArrayBuffer> | null;
  schemes: [string, string][];
  formats: Format[];
}

export interface Swatch {
  label: string;
  colour: string;
}

/** A setting that can be swept. Its value is shown times `scale`. */
export interface Sweep {
  name: string;
  title: string;
  scale: number;
}

/** A step that finishes a shape has the setting's value too. */
export interface SweepStep {
  done: boolean;
  progress: number;
  shape: Geometry | null;
  value: number | null;
}

/** A column that is asked about has `answers`, the roles that would settle the question. */
export interface TableColumn {
  title: string;
  example: string;
  role: "name" | "label" | "value" | "ignored";
  reason: string;
  answers: ("name" | "label" | "value" | "ignored")[] | null;
}

/** With a `fault` there is no table yet, but another role, header or sheet may mend it. */
export interface TableSummary {
  decoded: boolean;
  note: string;
  preview: string;
  saved: Saved | null;
  kind: "table";
  layout: Layout;
  fault: string | null;
}

/** The records that pass a branch in one way. */
export interface Takers {
  title: string;
  records: number[];
}

/** One line, with `y` on its baseline. */
export interface Text {
  x: number;
  y: number;
  text: string;
  size: number;
  colour: string;
  anchor: "start" | "middle" | "end";
  bold: boolean;
}

/** The user's track. If it has values, `extremes` are the lowest and that of the `peak`. */
export interface Track {
  title: string;
  features: Feature[];
  extremes: [number, number] | null;
  peak: Range | null;
  columns: string[];
}

/** `position` is that of the unit's first symbol, over all records end to end. */
export interface UnitRow {
  position: number;
  runs: UnitRun[];
}

export interface UnitRun {
  kind: "same" | "different" | "inserted";
  text: string;
}

/** The rows from `first` on, of the `count` in the stack of the match at `index`. */
export interface Units {
  index: number;
  count: number;
  first: number;
  consensus: string;
  rows: UnitRow[];
}

export interface Upload {
  name: string;
  data: Blob;
}
