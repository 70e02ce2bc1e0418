/** A significant match, as gms_core finds it. Places are 0-based and half-open in a record. */

export interface Place {
  record: number;
  start: number;
  end: number;
}

export interface Match {
  /** Its index in the workspace's list. */
  index: number;
  kind: "direct" | "inverted" | "tandem";
  query: Place;
  target: Place;
  identity: number;
  score: number;
  evalue: number;
  period: number | null;
}
