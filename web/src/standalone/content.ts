/** Unpacks what gms_core/export/exhibit.py sends to be shown. */

import type { Content } from "../domain/protocol.ts";

/** `Bytes` is how the carrier holds arrays: base64 in an HTML file, buffers in a notebook. */
export type Packed<Value, Bytes> = Value extends ArrayBufferView
  ? Bytes
  : { [Key in keyof Value]: Packed<Value[Key], Bytes> };

export function unpack<Bytes>(
  packed: Packed<Content, Bytes>,
  decode: (bytes: Bytes) => ArrayBuffer,
): Content {
  const { geometry, rows, grid } = packed;
  return {
    ...packed,
    geometry: {
      ...geometry,
      coords: new Float32Array(decode(geometry.coords)),
      links: geometry.links && {
        ...geometry.links,
        coords: new Float32Array(decode(geometry.links.coords)),
        records: new Int32Array(decode(geometry.links.records)),
        positions: new Int32Array(decode(geometry.links.positions)),
      },
    },
    indices: new Uint8Array(decode(packed.indices)),
    palette: new Uint8Array(decode(packed.palette)),
    grid: grid && {
      ...grid,
      codes: new Int32Array(decode(grid.codes)),
      positions: grid.positions === null ? null : new Int32Array(decode(grid.positions)),
    },
    rows: rows && {
      ...rows,
      labels: rows.labels.map((column) => ({
        ...column,
        indices: new Int32Array(decode(column.indices)),
      })),
    },
  };
}
