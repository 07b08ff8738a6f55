// All that the rest of the page uses of the board. Its props are documented in props.ts.

import { skinOf } from "../skins";
import { layOut } from "../skins/layout";
import type { View } from "../view";

export { paintOf } from "../skins/colours";
export { Board } from "./Board";
export { undoStep } from "./lookahead";
export { arrowsOf } from "./move-arrows";
export type { Arrow, BoardProps, Played } from "./props";
export { addPieces } from "./stacks";
export { PieceIcon, Thumbnail } from "./Thumbnail";

/** The board's width over its height. */
export function aspectRatio(game: string, view: View): number {
  const { outer } = layOut(view, skinOf(game).framing, 0);
  return outer.w / outer.h;
}

/** Whether the board itself offers one of the view's buttons, so that the parent need not. */
export function drawsButton(game: string, id: string): boolean {
  return skinOf(game).pieceButtons?.includes(id) ?? false;
}

/** Whether the board itself shows one of the view's facts. */
export function drawsFact(game: string, label: string): boolean {
  return skinOf(game).drawnFacts?.includes(label) ?? false;
}

/** The place that a player bears off to, in a game that has one. */
export function trayOf(game: string, player: number): string | undefined {
  return skinOf(game).tray?.(player);
}

/** The kind of piece that stands for a player who has none at the start. */
export function markOf(game: string, player: number): string | undefined {
  return skinOf(game).mark?.(player);
}

/** Whether a view's move was entered step by step, and so waits for the person to confirm it. */
export function needsConfirming(game: string, view: View): boolean {
  return skinOf(game).entry === "steps" && view.move !== null && view.dice.length > 0 && view.move !== "pass";
}

/** Whether `bottom` and `flipped` do anything in a game. */
export function canFlip(game: string): boolean {
  return !skinOf(game).upright;
}
