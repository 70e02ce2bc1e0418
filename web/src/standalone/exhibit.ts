/** One finished model on show, with its legend: all of the HTML export and of the notebook widget. */

import type { Content } from "../domain/protocol.ts";
import legendCss from "../legend/legend.css?inline";
import { legendElement } from "../legend/legend.ts";
import {
  createViewer,
  type Place,
  type Spot,
  THEMES,
  type ThemeName,
  type Viewer,
  type ViewerProps,
} from "../scene/index.ts";
import { button, element } from "./elements.ts";
import css from "./exhibit.css?inline";
import { Wording } from "./wording.ts";

const FAILURES = {
  "no-webgl": "The 3D view needs WebGL 2. Turn on graphics acceleration, or try another browser.",
  "context-lost": "The browser took back the graphics memory of this view.",
};

const NARROW_PIXELS = 600;

export class Exhibit {
  /** Told of what the user selects. */
  onSelect: (selection: readonly Place[]) => void = () => {};
  private readonly host: HTMLElement;
  private readonly content: Content;
  private readonly wording: Wording;
  private readonly stage = element("div", "stage");
  private readonly readout = element("p", "readout");
  private readonly failure = element("div", "failure");
  private readonly root = element("div", "exhibit", this.readout, this.stage, this.failure);
  private readonly lifetime = new AbortController();
  private props: Partial<ViewerProps>;
  private viewer: Viewer;
  private anchor: Spot | null = null;

  constructor(host: HTMLElement, content: Content) {
    this.host = host;
    this.content = content;
    this.wording = new Wording(content);
    this.props = {
      shape: content.geometry,
      colouring: content,
      hidden: content.hidden,
      side: content.side,
      slide: content.slide,
      symbolAt: this.wording.symbolAt,
      label: `The ${this.noun} of ${content.title}`,
    };
    this.failure.role = "alert";
    const legend = legendElement(content.legend);
    legend.tabIndex = 0; // a long one scrolls, which has to work by keyboard too
    this.root.append(
      element(
        "div",
        "footer",
        ...(content.remark ? [element("p", "remark", content.remark)] : []),
        legend,
        button("Reset view", () => this.resetView()),
        button("Save PNG", () => this.savePicture()),
      ),
    );
    this.root.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose([]));

    // A shadow root keeps a notebook's styles and ours apart, and needs no inline style.
    const shadow = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(legendCss + css);
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.root);

    this.viewer = this.openViewer();
    this.viewer.setCamera(content.camera);
    this.followTheme();
    this.followWidth();
  }

  select(selection: readonly Place[]): void {
    this.update({ selection });
  }

  destroy(): void {
    this.lifetime.abort();
    this.viewer.destroy();
  }

  private get noun(): string {
    if (this.content.grid) return "surface";
    return this.content.rows ? "map" : "curve";
  }

  private resetView(): void {
    this.viewer.setCamera(null);
    this.update({ slide: null });
  }

  private openViewer(): Viewer {
    const viewer = createViewer(this.stage, {
      onHover: (hover) => this.update({ hover }),
      onPick: (spot, { extend }) => this.pick(spot, extend && this.content.records.length > 0),
      // Neither a table's rows nor a grid's cells have a range to drag along.
      onBrush: this.content.rows || this.content.grid ? undefined : (place) => this.choose([place]),
      onSlide: (slide) => this.update({ slide }),
      onFailure: (cause) =>
        this.failure.replaceChildren(
          FAILURES[cause],
          button("Try again", () => this.reopenViewer()),
        ),
      onRestored: () => this.failure.replaceChildren(),
    });
    viewer.update(this.props);
    return viewer;
  }

  private reopenViewer(): void {
    const camera = this.viewer.getCamera();
    this.failure.replaceChildren();
    this.viewer.destroy();
    this.viewer = this.openViewer();
    this.viewer.setCamera(camera);
  }

  private update(changes: Partial<ViewerProps>): void {
    this.props = { ...this.props, ...changes };
    this.viewer.update(changes);
    const { hover, selection = [] } = this.props;
    const selected = selection
      .filter(({ record }) => !this.content.hidden.includes(record))
      .map((place) => this.wording.describePlace(place))
      .join("; ");
    this.readout.textContent = hover
      ? this.wording.describeSpot(hover)
      : selected || this.wording.hint;
    this.readout.toggleAttribute("data-idle", !hover && !selected);
  }

  private pick(spot: Spot | null, extend: boolean): void {
    if (!extend || spot?.record !== this.anchor?.record) this.anchor = spot;
    if (!spot || !this.anchor) {
      this.choose([]);
      return;
    }
    const ends = [spot.position, this.anchor.position];
    this.choose([{ record: spot.record, start: Math.min(...ends), end: Math.max(...ends) + 1 }]);
  }

  private choose(selection: readonly Place[]): void {
    this.select(selection);
    this.onSelect(selection);
  }

  private followWidth(): void {
    const observer = new ResizeObserver(() => {
      const isNarrow = this.stage.clientWidth < NARROW_PIXELS;
      this.update({ labels: isNarrow ? this.content.narrowLabels : this.content.labels });
    });
    observer.observe(this.stage);
    this.lifetime.signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Whatever surrounds us, light text means a dark theme. */
  private followTheme(): void {
    const apply = () => {
      const [red = 0] = getComputedStyle(this.host).color.match(/\d+/g) ?? [];
      const theme: ThemeName = Number(red) > 127 ? "dark" : "light";
      for (const [name, colour] of Object.entries(THEMES[theme])) {
        this.root.style.setProperty(`--${name}`, colour);
      }
      this.update({ theme });
    };
    const { signal } = this.lifetime;
    const switches = new MutationObserver(apply);
    const attachment = new ResizeObserver(apply);
    switches.observe(document.body, { attributes: true });
    attachment.observe(this.host);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply, { signal });
    signal.addEventListener("abort", () => {
      switches.disconnect();
      attachment.disconnect();
    });
  }

  private async savePicture(): Promise<void> {
    const link = element("a", "");
    link.href = URL.createObjectURL(await this.viewer.image({ footer: this.content.footer }));
    link.download = `${this.noun}.png`;
    link.click();
    URL.revokeObjectURL(link.href);
  }
}
