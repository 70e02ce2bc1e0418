/** Each symbol's palette index, laid out as an RGBA image that the graphics card can hold. */

const PER_TEXEL = 4;

/** The image is `2 ** rowBits` texels wide, and holds every `2 ** skipBits`th symbol. */
export interface IndexImage {
  readonly data: Uint8Array;
  readonly rowBits: number;
  readonly rows: number;
  readonly skipBits: number;
}

/** Only more symbols than the largest image holds are thinned, which is 268 million at 8,192. */
export function indexImage(indices: Uint8Array, largestSide: number): IndexImage {
  const sideBits = Math.floor(Math.log2(largestSide));
  const texelBits = Math.ceil(Math.log2(Math.max(indices.length / PER_TEXEL, 1)));
  const skipBits = Math.max(texelBits - 2 * sideBits, 0);
  const rowBits = Math.ceil((texelBits - skipBits) / 2);
  const count = Math.ceil(indices.length / 2 ** skipBits);
  const rows = Math.max(Math.ceil(count / (PER_TEXEL << rowBits)), 1);
  const data = new Uint8Array(rows * (PER_TEXEL << rowBits));
  if (skipBits === 0) data.set(indices);
  else for (let at = 0; at < count; at++) data[at] = indices[at << skipBits];
  return { data, rowBits, rows, skipBits };
}
