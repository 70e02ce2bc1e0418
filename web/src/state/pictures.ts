/** Python has no image library in the page, so the browser decodes a picture for it. */

/** Python scales it down further. This only keeps a photograph from filling the saved work. */
const LONGEST_SIDE = 640;

export function isPicture({ type }: File): boolean {
  return /^image\/(png|jpeg|gif|webp|avif|bmp)$/.test(type);
}

/** Its pixels on white, as a PPM file of the same name. One that cannot be decoded is returned. */
export async function asPixels(file: File): Promise<File> {
  const bitmap = await createImageBitmap(file).catch(() => null);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!bitmap || !pen) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  Object.assign(canvas, { width, height });
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const rgb = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 !== 3);
  return new File([`P6\n${width} ${height}\n255\n`, rgb], file.name);
}
