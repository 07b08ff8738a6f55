// Line icons on a grid of 24.

const PATHS = {
  analyse: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.5 15.5 20 20",
  back: "M14.5 6l-6 6 6 6",
  close: "M6 6l12 12M18 6 6 18",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3ZM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14",
  draw: "M6 9.5h12M6 14.5h12",
  edit: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5ZM13.5 7l3.5 3.5",
  first: "M17 6l-6 6 6 6M7 6v12",
  flag: "M6 21V4M6 5c4-2.5 7 2.5 12 0v9c-5 2.5-8-2.5-12 0",
  flip: "M8 19V5M4.5 8.5 8 5l3.5 3.5M16 5v14M12.5 15.5 16 19l3.5-3.5",
  forward: "M9.5 6l6 6-6 6",
  graph: "M4 4v16h16M8 15l3.5-5 3.5 3 4.5-6.5",
  hint: "M9.5 17.5c0-3.5-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 4.5-3.5 8ZM10.5 21h3",
  last: "M7 6l6 6-6 6M17 6v12",
  more: "M4.5 7h15M4.5 12h15M4.5 17h15",
  mute: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM16 9.5l5 5M21 9.5l-5 5",
  open: "M3.5 18.5v-13h6l2 2.5h9v10.5Z",
  phone: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2ZM11 17.5h2",
  play: "M8 5l11 7-11 7Z",
  redo: "M15.5 5 20 9.5 15.5 14M20 9.5H9.5a5 5 0 0 0 0 10H13",
  rules: "M12 7C10 5 6.5 4.5 3.5 5.5v13c3-1 6.5-.5 8.5 1.5 2-2 5.5-2.5 8.5-1.5v-13C17.5 4.5 14 5 12 7v13",
  settings:
    "M4 7.5h8M17 7.5h3M4 16.5h3M12 16.5h8M14.5 5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5ZM9.5 14a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM15.5 9a4.5 4.5 0 0 1 0 6M18.5 6.5a8.5 8.5 0 0 1 0 11",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H11",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A house that is also a die. */
export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <path d="M16 4 28 13.5V28H4V13.5Z" fill="#c4532d" stroke="#c4532d" stroke-width="5" stroke-linejoin="round" />
      <path d="M10 23.5h0M16 18h0M22 12.5h0" stroke="#fff8ec" stroke-width="5" stroke-linecap="round" />
    </svg>
  );
}
