import { IconButton } from "../controls/IconButton.tsx";

export const ZOOM_STEP = 2;

interface Props {
  subject: string;
  /** The factor scales the range that is shown: Infinity shows all. */
  onZoom(factor: number): void;
}

export function ZoomButtons({ subject, onZoom }: Props) {
  return (
    <div class="zoom-buttons">
      <IconButton
        icon="plus"
        label={`Zoom in on ${subject}`}
        onClick={() => onZoom(1 / ZOOM_STEP)}
      />
      <IconButton icon="minus" label={`Zoom out of ${subject}`} onClick={() => onZoom(ZOOM_STEP)} />
      <IconButton icon="reset" label={`Show all of ${subject}`} onClick={() => onZoom(Infinity)} />
    </div>
  );
}

/** The factor that a key asks for, if it is one of the zoom keys. */
export function zoomOfKey(key: string): number | undefined {
  return { "+": 1 / ZOOM_STEP, "=": 1 / ZOOM_STEP, "-": ZOOM_STEP, "0": Infinity }[key];
}
