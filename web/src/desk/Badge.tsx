import { markOf, PieceIcon, paintOf } from "../board";
import { gameNamed } from "../net/server";
import type { View } from "../view";

/** A player's piece, or a disc of their colour where pieces have no owner. */
export function Badge({ game, view, player }: { game: string; view: View; player: number }) {
  const colour = view.players[player - 1]?.colour;
  // The commonest piece at the start stands for the side, whatever is left of it now.
  const owned = gameNamed(game)?.view.pieces.filter(({ owner }) => owner !== null) ?? [];
  const share = (kind: string) => owned.filter((piece) => piece.kind === kind).length;
  const kind = owned.map(({ kind }) => kind).sort((a, b) => share(b) - share(a))[0] ?? markOf(game, player);
  const { main, dark, ink } = paintOf(colour);
  return (
    <span class="badge">
      {kind ? (
        <PieceIcon game={game} kind={kind} colour={colour} />
      ) : (
        <svg viewBox="-16 -16 32 32" aria-hidden="true">
          <circle r="13" fill={main} stroke={dark} stroke-width="1.5" />
          <text y="5" fill={ink} font-size="14" font-weight="700" text-anchor="middle">
            {view.players[player - 1]?.name.charAt(0)}
          </text>
        </svg>
      )}
    </span>
  );
}
