import { fact } from "../view";
import { between, rectOf } from "./layout";
import type { Skin } from "./skin";

const GRID =
  "M101 9C98 90 103 200 99 292M199 7C203 110 197 190 201 290M8 101C90 97 210 103 292 99M10 199C110 203 200 197 291 201";
const CROSS = "M-24-25C-9-11 8 7 25 25M24-26C7-10-10 9-24 25";
const NOUGHT = "M4-27C-13-28-27-15-27 2-27 18-14 28 1 27 18 26 28 13 27-3 26-13 21-20 13-23";

export const tictactoe: Skin = {
  framing: { margin: [14, 14] },
  upright: true,
  marks: "square",
  quiet: true,
  entry: "single",
  drawnFacts: ["Line"],
  mark: (player) => (player === 1 ? "cross" : "nought"),

  Ground: ({ layout }) => (
    <>
      <rect {...rectOf(layout.outer)} rx="12" class="paper" />
      <path d={GRID} class="pen" stroke-width="3.5" opacity=".8" />
    </>
  ),

  // No two marks by hand are quite alike.
  Piece: ({ kind, variety }) => (
    <path
      d={kind === "cross" ? CROSS : NOUGHT}
      transform={`rotate(${((variety * 5) % 11) - 5})`}
      class={`pen ${kind}`}
      stroke-width="8.5"
    />
  ),

  Over: ({ layout, view }) => {
    const [first, , last] = fact(view, "Line")?.split(" ").map(layout.at) ?? [];
    if (!first || !last) return null;
    const [start, bend, end] = [between(first, last, -0.17), between(first, last, 0.5), between(first, last, 1.17)];
    const d = `M${start.x} ${start.y + 2}Q${bend.x + 5} ${bend.y - 6} ${end.x} ${end.y}`;
    return <path d={d} class="pen" stroke-width="4" />;
  },
};
