import { Chequers, Disc, Wood } from "./art";
import type { Skin } from "./skin";

const CROWN = "M-19 10-24-13-11-3 0-20 11-3 24-13 19 10zM-18 15h36v4h-36z";

export const checkers: Skin = {
  framing: { margin: [16, 16] },
  marks: "square",
  entry: "hops",
  radius: 44,
  drawnFacts: ["Must jump"],

  Ground: ({ layout }) => (
    <>
      <Wood box={layout.outer} r={14} />
      <Chequers layout={layout} />
      <rect width={layout.width} height={layout.height} fill="url(#paint-grain)" stroke="#0005" stroke-width="2" />
      <g fill="#fff4de" font-size="15" opacity=".85">
        {layout.places
          .filter(({ tint }) => tint === "dark")
          .map(({ id, x, y }) => (
            <text key={id} x={x - 38} y={y - 39}>
              {id}
            </text>
          ))}
      </g>
    </>
  ),

  Piece: ({ kind, colour }) => {
    const man = <Disc colour={colour} r={39} />;
    if (kind !== "king") return man;
    return (
      <>
        <g transform="translate(0 4)">{man}</g>
        <g transform="translate(0 -5)">
          {man}
          <path d={CROWN} fill="#f5bd2e" stroke="#6b4600" stroke-width="2" stroke-linejoin="round" />
        </g>
      </>
    );
  },
};
