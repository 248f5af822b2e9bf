const PATHS = {
  picture: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3 17l5-5 4 4 3-3 6 5M15.5 8.5h.01",
  camera:
    "M4 7h3l2-3h6l2 3h3a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1zM8.5 13a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  paste: "M9 3h6v4H9zM9 5H6a1 1 0 0 0-1 1v14a1 1 0 0 0 1 1h12a1 1 0 0 0 1-1V6a1 1 0 0 0-1-1h-3",
  text: "M4 6h16M4 12h16M4 18h10",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  flag: "M7 21V3l12 5-12 5M4 21h7",
  mine: "M6.5 12a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0h3M12 3v3M12 18v3M3 12h3M18 12h3M5.5 5.5l2.5 2.5M16 16l2.5 2.5M18.5 5.5L16 8M8 16l-2.5 2.5",
  clock: "M4 13a8 8 0 1 0 16 0a8 8 0 1 0-16 0M12 9v4l3 2M10 2h4",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  again: "M20 4v5h-5M20 9a8.3 8.3 0 1 0 0 6",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  link: "M9 15l6-6M11 6l1.5-1.5a4.9 4.9 0 0 1 7 7L18 13M13 18l-1.5 1.5a4.9 4.9 0 0 1-7-7L6 11",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  save: "M12 3v12M7 10l5 5 5-5M4 20h16",
  corners: "M6 2v16h16M2 6h16v16",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  tick: "M5 13l5 5 9-11",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1 6.3-5.5-3-5.5 3 1-6.3L3 9.7l6.2-.9z",
  alert: "M12 5v9M12 19h.01",
  eye: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
  sun: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.4 1.4M17.6 17.6L19 19M19 5l-1.4 1.4M6.4 17.6L5 19",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
