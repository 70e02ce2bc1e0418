/** Where a match lies. */

import type { Match, Place } from "./protocol.ts";

/** A tandem repeat pairs each unit with the next, so its two places overlap. This spans both. */
export function arrayPlace({ query, target }: Match): Place {
  return { ...query, end: target.end };
}

/** Two copies are two places, and an array of more is one. */
export function placesOfMatch(match: Match): Place[] {
  return match.isStacked ? [arrayPlace(match)] : [match.query, match.target];
}
