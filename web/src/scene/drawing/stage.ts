/** The WebGL context, and the passes that put a composed frame on its canvas. */

import { Color, LinearSRGBColorSpace, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Figure } from "../geometry/figure.ts";
import type { Lens } from "../geometry/lens.ts";
import type { Quality } from "../motion/pacer.ts";
import { channels, THEMES } from "../themes.ts";
import type { ViewerStats } from "../types.ts";
import { type Budget, Composer, type Frame } from "./composer.ts";
import { Finish } from "./finish.ts";
import { PLAIN, Shading } from "./shading.ts";

const BUDGETS: Record<"gpu" | "software", Record<Quality, Budget>> = {
  gpu: {
    draft: { tolerance: 0.25, vertices: 120_000, mostSides: 10, dots: 250_000 },
    fine: { tolerance: 0.12, vertices: 320_000, mostSides: 14, dots: 2_000_000 },
  },
  software: {
    draft: { tolerance: 0.6, vertices: 10_000, mostSides: 5, dots: 15_000 },
    fine: { tolerance: 0.2, vertices: 80_000, mostSides: 10, dots: 120_000 },
  },
};

const DEPTH_PROBES = 1024;

export class Stage {
  /** Whether the processor does the drawing, for want of a graphics card. */
  readonly isSoftware: boolean;
  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: WebGLRenderer;
  private readonly shading = new Shading();
  private readonly composer = new Composer(this.shading);
  private readonly finish = new Finish(this.shading);
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera();
  private fence: WebGLSync | null = null;
  private frames = 0;

  /** Null where the browser has no WebGL 2. */
  static open(canvas: HTMLCanvasElement): Stage | null {
    const gl = canvas.getContext("webgl2", { antialias: false });
    return gl && new Stage(canvas, gl);
  }

  private constructor(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(rendererName(gl));
    this.renderer = new WebGLRenderer({ canvas, context: gl });
    // The shaders work in sRGB, so three.js is to convert nothing.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    // Asking for the compiler's log would stall the page until it has finished.
    this.renderer.debug.checkShaderErrors = import.meta.env.DEV;
    for (const { object } of this.composer.layers) {
      object.frustumCulled = false;
      this.scene.add(object);
    }
  }

  /** Of the tube or of a dot, in CSS pixels. */
  get radius(): number {
    return this.composer.radius;
  }

  /** The longest side that a frame can have, in device pixels. */
  get largestSide(): number {
    return this.gl.getParameter(this.gl.MAX_RENDERBUFFER_SIZE);
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  get isBusy(): boolean {
    const { gl, fence } = this;
    return fence !== null && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED;
  }

  draw(frame: Frame, quality: Quality | "print", isTransparent = false): void {
    const { renderer, composer, finish, gl } = this;
    const { figure, lens } = frame;
    if (this.isLost) return;
    const budgets = BUDGETS[this.isSoftware ? "software" : "gpu"];
    composer.compose(frame, quality === "print" ? BUDGETS.gpu.fine : budgets[quality]);
    for (const { object, batch } of composer.layers) object.visible = batch.count > 0;
    this.prepare(frame);

    if (quality === "draft" && this.isSoftware) {
      renderer.setClearColor(new Color(...channels(THEMES[frame.props.theme].background)), 1);
      renderer.render(this.scene, this.camera);
    } else {
      finish.target.setSize(renderer.domElement.width, renderer.domElement.height);
      renderer.setRenderTarget(finish.target);
      renderer.setClearColor(0, 0);
      renderer.render(this.scene, this.camera);
      renderer.setRenderTarget(null);
      const reach = figure && !figure.isFlat ? 1.6 * composer.radius + 3 : 0;
      finish.draw(renderer, this.camera, { reach, focal: lens.focal, isTransparent });
    }
    gl.deleteSync(this.fence);
    this.fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    this.frames++;
  }

  /** Drop the GPU fence, which is invalid once the context is lost. */
  forgetQueue(): void {
    this.fence = null;
  }

  stats(): Omit<ViewerStats, "settled"> {
    const { memory, programs } = this.renderer.info;
    const batches = this.composer.layers.map(({ batch }) => batch);
    return {
      frames: this.frames,
      geometries: memory.geometries,
      textures: memory.textures,
      programs: programs?.length ?? 0,
      bufferBytes: batches.reduce((sum, { bytes }) => sum + bytes, 0),
      vertices: batches.reduce((sum, { count }) => sum + count, 0),
      icons: this.composer.badges.lettered,
    };
  }

  /** Losing the context frees its GPU memory. Browsers also allow only a few contexts per page. */
  dispose(): void {
    this.renderer.dispose();
    if (!this.isLost) this.renderer.forceContextLoss();
  }

  private prepare({ figure, props, lens, ratio }: Frame): void {
    const { camera, renderer } = this;
    const { uniforms } = this.shading;
    const width = Math.max(Math.round(lens.width * ratio), 1);
    const height = Math.max(Math.round(lens.height * ratio), 1);
    if (width !== renderer.domElement.width || height !== renderer.domElement.height) {
      renderer.setSize(width, height, false);
    }
    this.shading.colour(props.colouring ?? PLAIN, renderer.capabilities.maxTextureSize);
    this.shading.highlight(props.matchColours);
    uniforms.background.value.set(...channels(THEMES[props.theme].background));
    uniforms.ink.value.set(...channels(THEMES[props.theme].ink));
    uniforms.viewport.value.set(width, height);
    uniforms.ratio.value = ratio;
    uniforms.fade.value = this.composer.fade;
    if (!figure) return;
    uniforms.fog.value.set(...fogOf(figure, lens));

    lens.look(...figure.centre);
    camera.near = lens.near;
    camera.far = Math.max(lens.depth, lens.distance) + 2 * figure.radius;
    camera.fov = lens.camera.fov;
    camera.aspect = lens.width / lens.height;
    camera.position.set(...lens.camera.position);
    camera.up.set(...lens.camera.up);
    camera.lookAt(...lens.camera.target);
    camera.updateProjectionMatrix();
  }
}

/** Where the fog starts and how fast it thickens, so that it spans the depth of what is in view. */
function fogOf(figure: Figure, lens: Lens): [number, number] {
  let nearest = lens.distance;
  let farthest = lens.distance;
  const step = Math.ceil(figure.count / DEPTH_PROBES);
  for (let sample = 0; sample < figure.count; sample += step) {
    lens.lookAtSample(figure.xyz, sample);
    if (!lens.isOnScreen) continue;
    nearest = Math.min(nearest, lens.depth);
    farthest = Math.max(farthest, lens.depth);
  }
  const start = nearest + 0.25 * (farthest - nearest);
  const viewHeight = (lens.height * lens.distance) / lens.focal;
  return [start, 1 / Math.max(farthest - start, 0.6 * viewHeight)];
}

function rendererName(gl: WebGL2RenderingContext): string {
  const name: string = gl.getParameter(gl.RENDERER);
  const unmasked = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return unmasked ? gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : name;
}
