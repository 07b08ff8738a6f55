import type { ComponentChildren } from "preact";
import { type Stage, viewBox } from "./scene";

/** One layer of a board's picture. The browser caches each, so changing a mark does not repaint the whole board. */
export function Layer({ stage, children }: { stage: Stage; children: ComponentChildren }) {
  return (
    <svg class="board-art layer" viewBox={viewBox(stage.layout)} aria-hidden="true">
      {children}
    </svg>
  );
}
