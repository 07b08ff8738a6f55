// The chess set. Each piece is a stack of turned parts, drawn from the foot up, with x = 0 as its axis.

import type { PieceProps } from "./skin";

/** A rounded band, such as a collar. */
function band(half: number, top: number, height = 7): string {
  const r = height / 2;
  return `M${r - half} ${top}H${half - r}a${r} ${r} 0 0 1 0 ${height}H${r - half}a${r} ${r} 0 0 1 0 ${-height}z`;
}

function ball(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
}

function foot(half: number): string {
  return `M${2 - half} 89q-2 0-2-2c0-6 3-9 9-9H${half - 9}c6 0 9 3 9 9q0 2-2 2z`;
}

interface Drawing {
  parts: string[];
  /** Lines cut into the piece. */
  cuts?: string;
}

const DRAWINGS: Record<string, Drawing> = {
  pawn: {
    parts: ["M-7.5 50C-7.5 63-12 72-18 79H18C12 72 7.5 63 7.5 50z", foot(24), ball(0, 33, 12.5), band(15, 44)],
  },
  rook: {
    parts: [
      "M-15 38C-15 52-16 64-19 73H19C16 64 15 52 15 38z",
      "M-23 17h10.5v8h7v-8h11v8h7v-8H23v14q0 6-7 9h-32q-7-3-7-9z",
      foot(29),
      band(23, 71),
    ],
    cuts: "M-16 32.5h32",
  },
  knight: {
    parts: [
      "M-2 17C22 14 36 40 26 79H10z",
      "M-20 79C-21 66-8 60-4 48-8 51-13 51-17 53-20 56-22 61-27 60-32 59-36 55-35 50-31 43-26 37-23 30" +
        "-20 25-16 21-12 20L-12 9C-6 10-2 14 0 20 16 24 23 46 18 79z",
      foot(29),
    ],
    cuts: `M-4 48C0 45 2 41 2 37M-29 50.5l.8-1.2${ball(-14.5, 33, 1.1)}`,
  },
  bishop: {
    parts: [
      "M-8.5 64C-9 71-14 75-20 79H20C14 75 9 71 8.5 64z",
      "M0 17C-9 24-19 34-19 45-19 52-15 57-10 60H10C15 57 19 52 19 45 19 34 9 24 0 17z",
      ball(0, 13.5, 5),
      foot(28),
      band(17, 58.5),
    ],
    cuts: "M9 29.5C5 34 2 39 .5 45",
  },
  queen: {
    parts: [
      "M-17 72C-19 58-27 46-33 30-26 38-21 44-16 46-15 38-16 30-17 21-12 30-9 38-5.5 42-2.5 34-1 26 0 16" +
        " 1 26 2.5 34 5.5 42 9 38 12 30 17 21 16 30 15 38 16 46 21 44 26 38 33 30 27 46 19 58 17 72z",
      [ball(-33.5, 28, 4.6), ball(-17.5, 18.5, 4.6), ball(0, 13.5, 5), ball(17.5, 18.5, 4.6), ball(33.5, 28, 4.6)].join(
        "",
      ),
      foot(29),
      band(22, 71),
    ],
    cuts: "M-15 62Q0 57 15 62",
  },
  king: {
    parts: [
      "M-3.5 7h7v7h7.5v7h-7.5v12h-7v-12h-7.5v-7h7.5z",
      "M-17 72C-19 61-32 55-32 43-32 33-19 30-7 37H7C19 30 32 33 32 43 32 55 19 61 17 72z",
      "M0 28C-7 28-11 33-11 39-11 47-6 53-5 61H5C6 53 11 47 11 39 11 33 7 28 0 28z",
      "M-20.5 63Q0 56 20.5 63L17 72H-17z",
      foot(29),
      band(22, 71),
    ],
    cuts: "M-13 66.5Q0 63 13 66.5M-25.5 44c0-4 3-6 8-5.5M25.5 44c0-4-3-6-8-5.5",
  },
};

export function ChessPiece({ kind, colour }: PieceProps) {
  const { parts = [], cuts } = DRAWINGS[kind] ?? {};
  const isBlack = colour === "black";
  const edge = isBlack ? "#120e0d" : "#33261c";
  const layers = parts.map((d) => <path key={d} d={d} />);
  return (
    <g transform="translate(0 -49)" stroke-linejoin="round" stroke-linecap="round">
      <ellipse cy="88" rx={kind === "pawn" ? 31 : 37} ry="6" fill="url(#paint-shadow)" opacity=".7" />
      <g stroke={edge} stroke-width="5.2">
        {layers}
      </g>
      <g fill={isBlack ? "url(#paint-ebony)" : "url(#paint-ivory)"} stroke={edge} stroke-width="1.7">
        {layers}
      </g>
      <path d={cuts} fill="none" stroke={isBlack ? "#d8cdbf" : "#33261c"} stroke-width="2.4" />
    </g>
  );
}
