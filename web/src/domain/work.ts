/** Everything the user has put in or chosen: enough to bring the page back as it was. */

import type { Place } from "./matches.ts";
import type { Alphabet, Range, Unit } from "./sequences.ts";

/** Typed text, or else files. A paste too long for the box is held as a file. */
export interface Source {
  text: string;
  files: File[];
}

export interface Reading {
  /** Null leaves the choice to the reader. */
  readAs: Alphabet | "table" | null;
  unit: Unit;
  keepCase: boolean;
  /** A numeric column of a table that is a label rather than a measurement. */
  label: string | null;
}

/** The settings in force. gms_core fills in whichever the user has not chosen. */
export interface Settings {
  scanSize: number;
  decay: number;
  samples: number;
  dim: 2 | 3;
  method: "ae" | "tsne";
  stretch: number;
  perplexity: number;
  match: "phase" | "any";
  minLength: number | null;
  minIdentity: number | null;
  circular: boolean;
  clones: number;
  cloneDecay: number;
  rounds: number;
  amplifier: string;
  nNeighbors: number;
  standardize: boolean;
}

type Vector = readonly [number, number, number];

export interface Camera {
  position: Vector;
  target: Vector;
  up: Vector;
  fov: number;
}

export interface View {
  /** Null while the view frames the shape by itself. */
  camera: Camera | null;
  colouring: string | null;
  hidden: number[];
  names: Record<number, string>;
  selection: Range[];
}

export interface Work {
  source: Source;
  reading: Reading;
  choices: Partial<Settings>;
  /** The places of the input that are modelled, or null for all of it. */
  part: Place[] | null;
  /** The user's own annotation file. */
  track: File | null;
  /** The knots of a shape that was morphed, which the settings alone would not bring back. */
  knots: Float32Array<ArrayBuffer> | null;
  view: View;
}

export const PLAIN_READING: Reading = {
  readAs: null,
  unit: "character",
  keepCase: false,
  label: null,
};

export const PLAIN_VIEW: View = {
  camera: null,
  colouring: null,
  hidden: [],
  names: {},
  selection: [],
};

export function workOn(source: Source): Work {
  return {
    source,
    reading: PLAIN_READING,
    choices: {},
    part: null,
    track: null,
    knots: null,
    view: PLAIN_VIEW,
  };
}

export function isBlank({ text, files }: Source): boolean {
  return files.length === 0 && text.trim() === "";
}
