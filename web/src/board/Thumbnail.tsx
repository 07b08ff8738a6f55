// Still pictures, for lists and palettes.

import { skinOf } from "../skins";
import { usePaints } from "../skins/paints";
import type { View } from "../view";
import { Dice } from "./Dice";
import { Pieces } from "./Pieces";
import { useStage, viewBox } from "./scene";

/** A board that takes no input and is hidden from screen readers. It fills its box. */
export function Thumbnail({ game, view, bottom }: { game: string; view: View; bottom?: number }) {
  const stage = useStage(game, view, bottom);
  const { skin, layout } = stage;
  const faces = view.dice.length > 0 ? view.dice : (skin.dice?.resting ?? []);
  return (
    <svg class={`board-art board-thumbnail board-${game}`} viewBox={viewBox(layout)} aria-hidden="true">
      <skin.Ground layout={layout} />
      <Pieces stage={stage} view={view} pieces={view.pieces} />
      {skin.Over && <skin.Over layout={layout} view={view} pieces={view.pieces} />}
      <Dice stage={stage} view={view} dice={faces.map((face) => ({ face, player: view.mover }))} />
    </svg>
  );
}

/** One piece of a game, for a seat's badge or an editor's palette. It is 1.5em across unless CSS says otherwise. */
export function PieceIcon({ game, kind, colour }: { game: string; kind: string; colour?: string }) {
  usePaints();
  const skin = skinOf(game);
  return (
    <svg class="board-art piece-icon" viewBox="-54 -54 108 108" aria-hidden="true">
      <skin.Piece kind={kind} colour={colour} variety={0} />
    </svg>
  );
}
