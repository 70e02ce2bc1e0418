/** The camera: framed by itself until the user orbits, pans or zooms it. */

import { MathUtils, MOUSE, PerspectiveCamera, TOUCH, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type Bounded, boundsOf, type Figure } from "../geometry/figure.ts";
import { aimed, between, FRONT_VIEW, framing, offsetOf, turnedLike } from "../geometry/framing.ts";
import type { Size } from "../geometry/lens.ts";
import { cornersOf } from "../geometry/torus.ts";
import type { CameraState, Pixel, Vector } from "../types.ts";
import { Animation } from "./animation.ts";

const FLIGHT_MS = 500;
const KEY_TURN_RADIANS = Math.PI / 24;
export const KEY_PAN_PIXELS = 40;
const KEY_ZOOM = 0.8;
/** The limits of the zoom, in radii of the shape. Nearer, 32-bit coordinates would show steps. */
const NEAREST = 1e-4;
const FARTHEST = 50;

export const ARROWS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface RigListener {
  /** The pose has changed, for whatever reason. */
  onChange(): void;
  /** A drag has ended. */
  onRelease(): void;
  /** The user chose this pose. */
  onChoice(camera: CameraState | null): void;
}

export class Rig {
  /** Null while the shape is framed automatically. */
  chosen: CameraState | null = null;
  isDragging = false;
  private readonly camera = new PerspectiveCamera(FRONT_VIEW.fov);
  private readonly controls: OrbitControls;
  private readonly listener: RigListener;
  private figure: Figure | null = null;
  private ghost: Float32Array | null = null;
  private size: Size = { width: 1, height: 1 };
  private framed: CameraState | null = null;
  private side = FRONT_VIEW.position;
  /** Turns the automatic frame to follow another view. */
  private heading: CameraState | null = null;
  private flight: { animation: Animation; from: CameraState } | null = null;
  /** A pose made by hand keeps the shape's apparent size; one that was set is kept exactly. */
  private followsShape = false;
  private isPlacing = false;

  constructor(canvas: HTMLCanvasElement, listener: RigListener, signal: AbortSignal) {
    this.listener = listener;
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;

    this.controls.addEventListener("start", () => {
      this.isDragging = true;
    });
    this.controls.addEventListener("end", () => {
      this.isDragging = false;
      listener.onRelease();
    });
    this.controls.addEventListener("change", () => {
      if (!this.isPlacing) this.choose(this.poseOfControls());
    });
    canvas.addEventListener("keydown", (event) => this.press(event), { signal });
    signal.addEventListener("abort", () => this.controls.dispose());
  }

  get isFlying(): boolean {
    return this.flight !== null;
  }

  set isEnabled(isEnabled: boolean) {
    this.controls.enabled = isEnabled;
  }

  /** Where the camera is, or will be once it has landed. */
  get destination(): CameraState {
    if (this.chosen) return this.chosen;
    const like = this.figure?.isFlat ? FRONT_VIEW : { ...FRONT_VIEW, position: this.side };
    this.framed ??= this.figure
      ? framing(extentOf(this.figure, this.ghost), like, this.size)
      : FRONT_VIEW;
    return this.heading ? turnedLike(this.framed, this.heading) : this.framed;
  }

  /** The pose at a time, which the next gesture then starts from. */
  poseAt(now: number): CameraState {
    let pose = this.destination;
    const share = this.flight?.animation.shareAt(now) ?? 1;
    if (this.flight && share < 1) pose = between(this.flight.from, pose, share);
    else this.flight = null;
    this.placeControls(pose);
    return pose;
  }

  resize(size: Size): void {
    this.size = size;
    this.framed = null;
    this.camera.aspect = size.width / size.height;
    this.camera.updateProjectionMatrix();
  }

  show(figure: Figure | null, ghost: Float32Array | null): void {
    this.ghost = ghost;
    const before = this.figure;
    this.figure = figure;
    this.framed = null;
    if (!figure) return;
    this.controls.minDistance = NEAREST * figure.radius;
    this.controls.maxDistance = FARTHEST * figure.radius;
    this.controls.enableRotate = !figure.isFlat;
    this.controls.mouseButtons.LEFT = figure.isFlat ? MOUSE.PAN : MOUSE.ROTATE;
    this.controls.touches.ONE = figure.isFlat ? TOUCH.PAN : TOUCH.ROTATE;
    if (figure.period) {
      // These slide the points instead.
      this.controls.mouseButtons.LEFT = null;
      this.controls.touches.ONE = null;
    }
    if (
      figure.isFlat &&
      this.chosen &&
      offsetOf(this.chosen).angleTo(offsetOf(FRONT_VIEW)) > 1e-3
    ) {
      // A flat shape cannot be turned, so a slanted view of it could never be put right.
      this.flyTo(null);
    } else if (before && this.chosen && this.followsShape && before.radius !== figure.radius) {
      this.chosen = rescaled(this.chosen, before, figure);
      this.listener.onChoice(this.chosen);
    }
  }

  set(camera: CameraState | null): void {
    // A page that stores the pose hands it straight back.
    if (JSON.stringify(camera) === JSON.stringify(this.chosen)) return;
    this.flight = camera ? null : this.takeOff();
    this.chosen = camera;
    this.followsShape = false;
    this.listener.onChange();
  }

  /** Frame the shape from this side. One that is on show already turns there smoothly. */
  frameFrom(side: Vector | null, isSmooth: boolean): void {
    const wanted = side ?? FRONT_VIEW.position;
    if (wanted.every((value, axis) => value === this.side[axis])) return;
    if (isSmooth && !this.chosen) this.flight = this.takeOff();
    this.side = wanted;
    this.framed = null;
  }

  /** Look from the side that `like` does, at the same point and from as far. Null resets the view. */
  face(like: CameraState | null): void {
    this.set(like && this.chosen && turnedLike(this.chosen, like));
    if (like) this.flight = null;
    else if (this.heading) this.flight = this.takeOff();
    this.heading = like;
    this.listener.onChange();
  }

  flyTo(camera: CameraState | null): void {
    const flight = this.takeOff();
    this.choose(camera);
    this.flight = flight;
  }

  /** The point under a pixel that is as far away as the pivot. */
  pointUnder({ x, y }: Pixel): Vector {
    const { z } = this.controls.target.clone().project(this.camera);
    const { width, height } = this.size;
    return new Vector3((2 * x) / width - 1, 1 - (2 * y) / height, z)
      .unproject(this.camera)
      .toArray();
  }

  /** Zoom about a point, which keeps its place on the screen. The pivot moves to its depth. */
  zoomAbout(point: Vector, factor: number): void {
    const { camera, controls } = this;
    const ahead = camera.getWorldDirection(new Vector3());
    const centre = new Vector3(...point);
    const depth = centre.clone().sub(camera.position).dot(ahead);
    const wanted = MathUtils.clamp(depth * factor, controls.minDistance, controls.maxDistance);
    camera.position.lerp(centre, 1 - wanted / depth);
    camera.updateMatrixWorld();
    controls.target.copy(camera.position).addScaledVector(ahead, wanted);
    this.choose(this.poseOfControls());
  }

  private takeOff(): { animation: Animation; from: CameraState } {
    return { animation: new Animation(FLIGHT_MS, "smooth"), from: this.poseOfControls() };
  }

  choose(camera: CameraState | null): void {
    this.chosen = camera;
    this.flight = null;
    this.followsShape = true;
    this.listener.onChange();
    this.listener.onChoice(camera);
  }

  private poseOfControls(): CameraState {
    const { position, up, fov } = this.camera;
    const target = this.controls.target.toArray();
    return { position: position.toArray(), target, up: up.toArray(), fov };
  }

  private placeControls({ position, target, up, fov }: CameraState): void {
    this.camera.position.set(...position);
    this.camera.up.set(...up);
    this.camera.fov = fov;
    this.camera.updateProjectionMatrix();
    this.controls.target.set(...target);
    this.isPlacing = true;
    this.controls.update();
    this.isPlacing = false;
    this.camera.updateMatrixWorld();
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { controls } = this;
    const arrow = ARROWS[event.key];
    if (arrow && (event.shiftKey || !controls.enableRotate)) {
      controls.pan(arrow[0] * KEY_PAN_PIXELS, arrow[1] * KEY_PAN_PIXELS);
    } else if (arrow) {
      controls.rotateLeft(-arrow[0] * KEY_TURN_RADIANS);
      controls.rotateUp(-arrow[1] * KEY_TURN_RADIANS);
    } else if (event.key === "+" || event.key === "=") controls.dollyIn(KEY_ZOOM);
    else if (event.key === "-") controls.dollyOut(KEY_ZOOM);
    else if (event.key === "0" || event.key === "Home") this.flyTo(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** What the view must hold: all of the points, or on a torus all of its square. */
function extentOf(figure: Figure, ghost: Float32Array | null): Bounded {
  if (ghost) return boundsOf(Float32Array.from([...figure.xyz, ...ghost]));
  return figure.period ? boundsOf(Float32Array.from(cornersOf(figure.period).flat())) : figure;
}

/** The pose from which `after` looks as large as `before` did. */
function rescaled(pose: CameraState, before: Figure, after: Figure): CameraState {
  const ratio = after.radius / before.radius;
  const target = new Vector3(...pose.target)
    .sub(new Vector3(...before.centre))
    .multiplyScalar(ratio)
    .add(new Vector3(...after.centre));
  return aimed(pose, target.toArray(), offsetOf(pose).length() * ratio);
}
