/** What goes into the viewer and comes out of it. Positions are 0-based. */

import type { Curve, Footer, Geometry, Place, Placed } from "../domain/protocol.ts";

export type { Curve, Place };

/** Python's geometry, whose coordinates may also be computed here. */
export type Shape = Omit<Geometry, "coords"> & { coords: Float32Array };

export type Vector = readonly [number, number, number];

/** One symbol of a record, or in a point cloud one row of record 0. */
export interface Spot {
  readonly record: number;
  readonly position: number;
}

export interface Colouring {
  /** A palette index for each symbol of all records end to end, or for each row. */
  readonly indices: Uint8Array;
  /** Up to 256 colours as flat RGB. */
  readonly palette: Uint8Array;
}

/** What is added to the coordinates of a flat map on a torus, modulo its period. */
export type Slide = readonly [x: number, y: number];

export interface CameraState {
  readonly position: Vector;
  readonly target: Vector;
  readonly up: Vector;
  /** The vertical field of view, in degrees. */
  readonly fov: number;
}

/** CSS pixels from the top left corner of the viewer. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export type ThemeName = "light" | "dark";

export interface ViewerProps {
  /** Its arrays are kept, not copied. */
  readonly shape: Shape | null;
  /** True while frames keep coming, which makes drawing cheap and leaves the CPU to their source. */
  readonly live: boolean;
  readonly colouring: Colouring | null;
  /** The text of each icon. Without it there are no icons. */
  readonly symbolAt: ((record: number, position: number) => string) | null;
  /** A faint line through these x, y and z, which the view frames together with the shape. */
  readonly ghost: Float32Array | null;
  readonly labels: readonly Placed[];
  readonly slide: Slide | null;
  /** Points from the shape to where it is seen from until the user turns it. Null is the front. */
  readonly side: Vector | null;
  readonly hidden: readonly number[];
  /** Records that are drawn boldly in front of the rest, as the one under the pointer is. */
  readonly lifted: readonly number[];
  /** Stretches that keep their colours while the rest is dimmed. */
  readonly branch: readonly Place[];
  readonly selection: readonly Place[];
  readonly match: readonly [Place, Place] | null;
  /** Of the match's two places, as "#rrggbb". */
  readonly matchColours: readonly [string, string];
  readonly hits: readonly Place[];
  readonly hover: Spot | null;
  /** The centre of the scanner's window, which may be fractional, and its size in symbols. */
  readonly scanner: (Spot & { readonly size: number }) | null;
  readonly theme: ThemeName;
  /** The accessible name of the canvas. */
  readonly label: string;
}

/** What labels are laid out for. The size and the tube's `radius` are in CSS pixels. */
export interface Rest {
  readonly camera: CameraState;
  readonly width: number;
  readonly height: number;
  readonly radius: number;
}

export interface ViewerEvents {
  onHover?(spot: Spot | null, at: Pixel): void;
  /** A click or a tap; `extend` tells that Shift was held. */
  onPick?(spot: Spot | null, modifiers: { extend: boolean }): void;
  /** The range covered so far by a drag along the curve with Shift held. */
  onBrush?(place: Place): void;
  /** The user moved the view, or reset it (null). */
  onCamera?(camera: CameraState | null): void;
  /** The user slid a map round its torus, or reset it (null). */
  onSlide?(slide: Slide | null): void;
  /** The view has come to rest. Without this, labels make way for the shape as best they can. */
  onRest?(sight: Rest): void;
  /** The user pressed one of their own labels, or dragged it to this offset from its anchor. */
  onLabelPick?(own: number): void;
  onLabelMove?(own: number, offset: [dx: number, dy: number]): void;
  onFailure?(cause: "no-webgl" | "context-lost"): void;
  onRestored?(): void;
}

export interface ImageOptions {
  readonly width?: number;
  readonly footer?: Footer;
  readonly transparent?: boolean;
}

export interface ViewerStats {
  readonly frames: number;
  readonly geometries: number;
  readonly textures: number;
  readonly programs: number;
  readonly bufferBytes: number;
  /** How many vertices and lettered icons the last frame drew. */
  readonly vertices: number;
  readonly icons: number;
  /** Whether the last frame is the final one, at full quality. */
  readonly settled: boolean;
}

export interface Viewer {
  /** Opaque, so that `captureStream` records it as it looks. */
  readonly canvas: HTMLCanvasElement;
  update(changes: Partial<ViewerProps>): void;
  /** Null while the view frames the shape by itself. */
  getCamera(): CameraState | null;
  currentCamera(): CameraState;
  /** Null resets the view. Does not fire `onCamera`, so two viewers can be linked both ways. */
  setCamera(camera: CameraState | null): void;
  /** Turn as `like` is turned, keeping the own target and zoom. Does not fire `onCamera`. */
  face(like: CameraState | null): void;
  /** Fly to the given ranges, until they `fill` this share of the view. */
  focus(places: readonly Place[], options?: { fill: number }): void;
  /** Move sideways to a range at once, and keep the direction and the distance. */
  travelTo(place: Place): void;
  locate(spot: Spot): Pixel | null;
  /** The current view as a PNG. */
  image(options?: ImageOptions): Promise<Blob>;
  /** Finish any morph and draw at once. */
  drawNow(): void;
  stats(): ViewerStats;
  destroy(): void;
}
