import { Chequers } from "./art";
import { ChessPiece } from "./chess-pieces";
import { rectOf, UNIT } from "./layout";
import type { Skin } from "./skin";

export const chess: Skin = {
  framing: {},
  marks: "square",
  entry: "pair",
  pieceButtons: ["queen", "rook", "bishop", "knight", "pawn"],
  drawnFacts: ["Check"],
  Piece: ChessPiece,

  Ground: ({ layout }) => (
    <>
      <Chequers layout={layout} />
      <rect {...rectOf(layout.outer)} fill="url(#paint-grain)" opacity=".6" />
      {layout.places.map(({ id, x, y, tint }) => {
        const [hasRank, hasFile] = [x < UNIT, y > layout.height - UNIT];
        if (!hasRank && !hasFile) return null;
        return (
          <g key={id} class="coordinates" fill={tint === "dark" ? "#fff4de" : "#7d5633"}>
            {hasRank && (
              <text x={x - 40} y={y - 36}>
                {id[1]}
              </text>
            )}
            {hasFile && (
              <text x={x + 41} y={y + 36}>
                {id[0]}
              </text>
            )}
          </g>
        );
      })}
    </>
  ),
};
