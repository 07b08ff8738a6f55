// The paints for the players' colours, which the engine gives as CSS names.

interface Paint {
  main: string;
  /** For outlines and shade. */
  dark: string;
  /** For what is drawn on `main`. */
  ink: string;
}

const PAINTS: Record<string, Paint> = {
  white: { main: "#f8f1e1", dark: "#86765c", ink: "#3a3029" },
  black: { main: "#35302f", dark: "#0f0c0b", ink: "#f8f1e1" },
  red: { main: "#e0453c", dark: "#84201b", ink: "#fff" },
  green: { main: "#2fa35c", dark: "#145a30", ink: "#fff" },
  yellow: { main: "#f7c325", dark: "#856000", ink: "#5e4300" },
  blue: { main: "#2f7de1", dark: "#143f7e", ink: "#fff" },
  purple: { main: "#9455d3", dark: "#4c2378", ink: "#fff" },
  orange: { main: "#f2862b", dark: "#87420a", ink: "#fff" },
  teal: { main: "#19a09b", dark: "#0a5552", ink: "#fff" },
};

const NOBODY: Paint = { main: "#9a938a", dark: "#4a453f", ink: "#fff" };

export function paintOf(colour: string | undefined): Paint {
  return colour === undefined ? NOBODY : (PAINTS[colour] ?? { ...NOBODY, main: colour });
}
