/** The viewer: holds the props and joins the transition, the rig, the stage and the overlay. */

import type { Frame } from "./drawing/composer.ts";
import { watchContext } from "./drawing/context.ts";
import { marksOf } from "./drawing/labelLayer.ts";
import { Overlay, pixelsOf } from "./drawing/overlay.ts";
import { picture } from "./drawing/picture.ts";
import { Stage } from "./drawing/stage.ts";
import { aimed, framingOfPlaces, offsetOf } from "./geometry/framing.ts";
import { liftedRecords } from "./geometry/highlights.ts";
import type { LabelMarks } from "./geometry/labels.ts";
import { Lens, type Size } from "./geometry/lens.ts";
import { type Picked, pick } from "./geometry/picking.ts";
import { Dwell } from "./motion/dwell.ts";
import { Pacer, type Painter, type Quality } from "./motion/pacer.ts";
import { type Pointable, watchPointer } from "./motion/pointer.ts";
import { Rig, type RigListener } from "./motion/rig.ts";
import { type Slidable, watchSliding } from "./motion/sliding.ts";
import { Transition } from "./motion/transition.ts";
import { DEFAULTS, keysHelp, NO_STAGE, needsFrame } from "./props.ts";
import { THEMES } from "./themes.ts";
import type {
  CameraState,
  ImageOptions,
  Pixel,
  Place,
  Slide,
  Spot,
  Viewer,
  ViewerEvents,
  ViewerProps,
  ViewerStats,
} from "./types.ts";

const LARGEST_PIXEL_RATIO = 2;
const APPROACH_ZOOM = 3;
/** Within this many pixels a lifted record keeps the pointer, so it can be followed in a bundle. */
const LIFTED_REACH = 4;

/** Fill `container` with a viewer. Failures are reported through `events`, never thrown. */
export function createViewer(container: HTMLElement, events: ViewerEvents = {}): Viewer {
  return new CanvasViewer(container, events);
}

class CanvasViewer implements Viewer, Painter, Pointable {
  readonly canvas = document.createElement("canvas");
  private readonly root = document.createElement("div");
  private readonly lifetime = new AbortController();
  private readonly overlay: Overlay;
  private readonly transition = new Transition();
  private readonly pacer = new Pacer(this);
  private readonly dwell = new Dwell(() => this.invalidate());
  private readonly stage = Stage.open(this.canvas);
  private readonly rig: Rig;
  private props = DEFAULTS;
  private size: Size = { width: 1, height: 1 };
  /** The view that is on the screen, which is what the pointer and the overlay refer to. */
  private lens: Lens;

  constructor(
    container: HTMLElement,
    private readonly events: ViewerEvents,
  ) {
    this.overlay = new Overlay(events);
    const { canvas, root } = this;
    const { signal } = this.lifetime;
    root.style.cssText = "position:relative;width:100%;height:100%;overflow:hidden";
    canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%;outline-offset:-2px";
    canvas.tabIndex = 0;
    canvas.role = "img";
    root.append(canvas, this.overlay.element);
    container.append(root);

    const listener: RigListener = {
      onChange: () => this.invalidate(),
      onRelease: () => this.pacer.wake(),
      onChoice: (camera) => events.onCamera?.(camera),
    };
    this.rig = new Rig(canvas, listener, signal);
    this.lens = new Lens(this.rig.destination, this.size);
    watchPointer(canvas, this, this.rig, events, signal);
    const setSlide = (slide: Slide | null) => {
      this.update({ slide });
      events.onSlide?.(slide);
    };
    watchSliding(canvas, () => this.slidable(), setSlide, signal);
    watchContext(canvas, this.stage, events, () => this.invalidate(), signal);
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(root);
    signal.addEventListener("abort", () => observer.disconnect());
    this.measure();
    this.update({});
  }

  update(changes: Partial<ViewerProps>): void {
    const before = this.props;
    this.props = { ...before, ...changes };
    const { shape, live, label, theme } = this.props;
    if (shape !== before.shape) this.transition.push(shape, live);
    if (!shape) this.dwell.forget();
    this.rig.frameFrom(this.props.side, before.shape !== null && shape !== null);
    if (needsFrame(before, this.props)) this.invalidate();
    if (this.canvas.ariaLabel !== label) this.canvas.ariaLabel = label;
    const help = keysHelp(shape);
    if (this.canvas.ariaDescription !== help) this.canvas.ariaDescription = help;
    this.root.style.background = THEMES[theme].background;
    this.drawOverlay();
    if (this.props.labels !== before.labels) this.drawLabels();
  }

  getCamera(): CameraState | null {
    return this.rig.chosen;
  }

  currentCamera(): CameraState {
    this.advance(Number.POSITIVE_INFINITY);
    return this.rig.destination;
  }

  setCamera(camera: CameraState | null): void {
    this.rig.set(camera);
  }

  face(like: CameraState | null): void {
    this.rig.face(like);
  }

  focus(places: readonly Place[], options?: { fill: number }): void {
    const pose = this.poseOn(places, options?.fill);
    if (pose) this.rig.flyTo(pose);
  }

  travelTo(place: Place): void {
    const [like, pose] = [this.currentCamera(), this.poseOn([place])];
    if (pose) this.rig.choose(aimed(like, pose.target, offsetOf(like).length()));
  }

  locate(spot: Spot): Pixel | null {
    return pixelsOf(this.transition.shown, this.lens, this.props, spot)[0] ?? null;
  }

  async image(options: ImageOptions = {}): Promise<Blob> {
    const { stage, size } = this;
    if (!stage || stage.isLost)
      throw new Error("No picture can be made while the 3D view is down.");
    const ratio = Math.min(
      (options.width ?? 3000) / size.width,
      Math.min(stage.largestSide, 8192) / Math.max(size.width, size.height),
    );
    const frame = { ...this.frameAt(Number.POSITIVE_INFINITY), props: this.props, ratio };
    stage.draw(frame, "print", options.transparent);
    const blob = picture(this.canvas, frame, options, this.labelsIn(frame.lens));
    this.drawNow();
    return blob;
  }

  drawNow(): void {
    this.pacer.paintNow();
  }

  stats(): ViewerStats {
    return { ...(this.stage?.stats() ?? NO_STAGE), settled: this.pacer.isSettled };
  }

  destroy(): void {
    this.lifetime.abort();
    this.pacer.stop();
    this.dwell.forget();
    this.stage?.dispose();
    this.root.remove();
  }

  paint(now: number, quality: Quality): boolean {
    const frame = this.frameAt(now);
    const isAnimating = this.transition.isMoving || this.rig.isFlying;
    this.lens = frame.lens;
    this.stage?.draw(frame, isAnimating ? "draft" : quality);
    const isSettled = quality === "fine" && !isAnimating;
    this.canvas.dataset.settled = String(isSettled);
    this.drawOverlay();
    this.drawLabels();
    const { camera, width, height } = this.lens;
    if (isSettled) this.events.onRest?.({ camera, width, height, radius: this.stage?.radius ?? 0 });
    return isAnimating;
  }

  isInMotion(): boolean {
    return this.props.live || this.rig.isDragging || this.transition.isMoving || this.rig.isFlying;
  }

  mustYield(): boolean {
    return this.props.live && !this.rig.isDragging && this.stage?.isSoftware === true;
  }

  isBusy(): boolean {
    return this.stage?.isBusy ?? false;
  }

  pickAt(at: Pixel, reach: number, record?: number): Picked | null {
    const figure = this.transition.shown;
    if (!figure || !this.stage) return null;
    const curves = figure
      .wholeSpans(new Set(this.props.hidden))
      .map(({ curve }) => curve)
      .filter((curve) => record === undefined || curve.record === record);
    const radius = this.stage.radius + 1;
    const lifted = liftedRecords(figure, this.drawnProps);
    const inFront = curves.filter((curve) => lifted.has(curve.record));
    return (
      (inFront.length
        ? pick(figure, inFront, this.lens, { at, reach: LIFTED_REACH, radius })
        : null) ?? pick(figure, curves, this.lens, { at, reach, radius })
    );
  }

  pointAt(record: number | null): void {
    const hasSeveral = (this.props.shape?.lengths.length ?? 0) > 1;
    this.dwell.pass(hasSeveral ? record : null);
  }

  approach(picked: Picked | null): void {
    this.rig.flyTo(picked && aimed(this.lens.camera, picked.point, picked.depth / APPROACH_ZOOM));
  }

  private get drawnProps(): ViewerProps {
    const { props, dwell } = this;
    return dwell.record === null ? props : { ...props, lifted: [...props.lifted, dwell.record] };
  }

  private poseOn(places: readonly Place[], fill?: number): CameraState | null {
    const [like, figure] = [this.currentCamera(), this.transition.shown];
    return figure && framingOfPlaces(figure, places, like, this.size, fill);
  }

  private slidable(): Slidable | null {
    const period = this.transition.shown?.period;
    return period ? { period, slide: this.props.slide, lens: this.lens } : null;
  }

  private advance(now: number): void {
    const before = this.transition.shown;
    this.transition.advance(now, this.props.slide);
    if (this.transition.shown !== before) this.rig.show(this.transition.shown, this.props.ghost);
  }

  private frameAt(now: number): Frame {
    this.advance(now);
    const lens = new Lens(this.rig.poseAt(now), this.size);
    const ratio = Math.min(devicePixelRatio, LARGEST_PIXEL_RATIO);
    return { figure: this.transition.shown, props: this.drawnProps, lens, ratio };
  }

  private invalidate(): void {
    if (this.lifetime.signal.aborted) return;
    this.canvas.dataset.settled = "false";
    this.pacer.invalidate();
  }

  private drawOverlay(): void {
    this.overlay.draw(this.transition.shown, this.lens, this.props, this.stage?.radius ?? 0);
  }

  private drawLabels(): void {
    this.overlay.labels.draw(this.labelsIn(this.lens), this.props);
  }

  private labelsIn(lens: Lens): LabelMarks {
    const avoidsShape = !this.events.onRest && !this.isInMotion();
    return marksOf(this.transition.shown, lens, this.props, this.stage?.radius ?? 0, avoidsShape);
  }

  private measure(): void {
    const { clientWidth: width, clientHeight: height } = this.root;
    if (!width || !height || (width === this.size.width && height === this.size.height)) return;
    this.size = { width, height };
    this.rig.resize(this.size);
    this.invalidate();
  }
}
