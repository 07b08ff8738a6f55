import type { ComponentChildren } from "preact";
import { type Stage, viewBox } from "./scene";

/** One sheet of a board's picture. The browser keeps each painted, so a mark that comes or goes repaints no wood. */
export function Layer({ stage, children }: { stage: Stage; children: ComponentChildren }) {
  return (
    <svg class="board-art layer" viewBox={viewBox(stage.layout)} aria-hidden="true">
      {children}
    </svg>
  );
}
