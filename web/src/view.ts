// The engine's answers to `query view` and `query effects`, as docs/view.md describes them.

type Shape = "rectangle" | "circle" | "triangle-up" | "triangle-down";

/** Somewhere that pieces can stand. `x` and `y` are its centre. */
export interface Place {
  id: string;
  name: string;
  x: number;
  y: number;
  w: number;
  h: number;
  shape: Shape;
  /** `light`, `dark`, `marked`, or a player's colour. */
  tint: string;
}

export interface Link {
  from: string;
  to: string;
  kind: string;
}

/** One or more like pieces on a place. Players count from 1. */
export interface Piece {
  place: string;
  kind: string;
  owner: number | null;
  count: number;
}

interface Side {
  name: string;
  colour: string;
}

export interface Button {
  id: string;
  label: string;
}

/** A position, with a move in the making. */
export interface View {
  size: [number, number];
  places: Place[];
  links: Link[];
  pieces: Piece[];
  players: Side[];
  turn: string;
  mover: number | null;
  dice: number[];
  unused_dice: number[];
  facts: [string, string][];
  next: string[];
  buttons: Button[];
  selected: string | null;
  move: string | null;
  ending: string | null;
}

/** Asks the engine for the view after some picks. */
export type Peek = (picks: string[]) => Promise<View>;

/** Some pieces leave `from` and arrive at `to`. With no `from` they are new, and with no `to` they leave the board. */
export interface Effect {
  kind: string;
  from?: string;
  to?: string;
  piece: string;
  owner: number | null;
  count: number;
  becomes?: string;
}

/** A move or a roll. */
export interface Effects {
  text: string;
  narration: string;
  dice: number[];
  effects: Effect[];
}

export function fact(view: View, label: string): string | undefined {
  return view.facts.find(([name]) => name === label)?.[1];
}

/** Whether the next ply is a roll of the dice. */
export function awaitsRoll(view: View): boolean {
  return view.turn.startsWith("chance");
}
