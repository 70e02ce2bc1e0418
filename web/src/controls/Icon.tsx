const PATHS = {
  play: "M7 5l12 7-12 7z",
  pause: "M8 5v14M16 5v14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  reset: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5M12 11.5v1",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  open: "M3 6v13h18V8h-9l-2-3H3z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  link: "M9 15l6-6M11 6l1.5-1.5a5 5 0 017 7L18 13M13 18l-1.5 1.5a5 5 0 01-7-7L6 11",
  search: "M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L20 20",
  sun: "M8 12a4 4 0 108 0 4 4 0 10-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  moon: "M20 14A8.5 8.5 0 1110 4a7 7 0 0010 10z",
  help: "M2.5 12a9.5 9.5 0 1019 0 9.5 9.5 0 10-19 0M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1-1.5 2M12 16.5v.5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  lift: "M3 20h18M3 15c6 0 4-10 9-10s3 10 9 10",
  clock: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3.5 2",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
