const EASINGS = {
  steady: (time: number) => time,
  slowing: (time: number) => 1 - (1 - time) ** 3,
  smooth: (time: number) => time * time * (3 - 2 * time),
};

/** A stretch of time that starts now, and is over at once for users who ask for less motion. */
export class Animation {
  readonly start = performance.now();
  private readonly duration: number;
  private readonly ease: (time: number) => number;

  constructor(milliseconds: number, easing: keyof typeof EASINGS) {
    this.duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : milliseconds;
    this.ease = EASINGS[easing];
  }

  /** How far on it is, from 0 to 1. */
  shareAt(now: number): number {
    const elapsed = Math.max(now - this.start, 0);
    return elapsed >= this.duration ? 1 : this.ease(elapsed / this.duration);
  }
}
