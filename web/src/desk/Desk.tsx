// The layout of every screen with a board, from a phone to a large monitor.

import type { ComponentChildren } from "preact";
import { aspectRatio } from "../board";
import type { View } from "../view";

interface Props {
  game: string;
  view: View;
  /** Above the board on a phone, and at the top of the side panel elsewhere. */
  top?: ComponentChildren;
  board: ComponentChildren;
  /** Always in sight. */
  actions: ComponentChildren;
  /** What a phone scrolls down to. */
  children?: ComponentChildren;
}

export function Desk({ game, view, top, board, actions, children }: Props) {
  return (
    <div class={`desk desk-${game}`} style={{ "--ratio": aspectRatio(game, view) }}>
      <div class="desk-first">
        <div class="desk-top">{top}</div>
        <div class="desk-board">{board}</div>
        <div class="desk-actions">{actions}</div>
      </div>
      <div class="desk-rest">{children}</div>
    </div>
  );
}
