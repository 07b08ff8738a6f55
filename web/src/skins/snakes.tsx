import { fan, outline, Pawn, STAR, Wood } from "./art";
import { rectOf, translate } from "./layout";
import type { Skin } from "./skin";
import { Ladder, Snake, spine } from "./snakes-art";

const START = "start";
/** The bottom of the numbered squares, and the middle of the strip below them. */
const [SQUARES, STRIP] = [1000, 1068];

export const snakes: Skin = {
  framing: {
    margin: [16, 16],
    footer: 22,
    adjust: (place) => (place.id === START ? { ...place, x: 200, y: STRIP, w: 400 } : place),
  },
  upright: true,
  marks: "square",
  entry: "single",
  dice: {
    at: ({ width }) => ({ x: width - 72, y: STRIP, size: 92 }),
    resting: [6],
    coloured: true,
    label: { x: -170, y: 0 },
  },
  Piece: Pawn,

  Ground: ({ layout }) => {
    const squares = layout.places.filter(({ id }) => id !== START);
    const links = (kind: string) => layout.links.filter((link) => link.kind === kind);
    return (
      <>
        <Wood box={layout.outer} r={20} />
        <rect width={layout.width} height={SQUARES} class="paper" />
        <rect {...rectOf(layout.at(START))} rx="22" class="paper" />
        <text x="84" y={STRIP} font-size="36" class="ink" opacity=".7">
          Start
        </text>
        {squares.map((place) => (
          <g key={place.id}>
            {place.tint !== "light" && <path d={outline(place)} class={place.tint === "dark" ? "meadow" : "gold"} />}
            {place.tint === "marked" && <path d={STAR} transform={`${translate(place)} scale(3.8)`} fill="#eeb012" />}
          </g>
        ))}
        {links("ladder").map(({ from, to }) => (
          <Ladder key={from} foot={layout.at(from)} top={layout.at(to)} />
        ))}
        {links("snake").map(({ from, to }, index) => (
          <Snake key={from} head={layout.at(from)} tail={layout.at(to)} variety={index} />
        ))}
        <g class="ink numbers">
          {squares.map(({ id, x, y }) => (
            <text key={id} x={x - 45} y={y - 32}>
              {id}
            </text>
          ))}
        </g>
      </>
    );
  },

  spot: (place, index, count) => {
    if (place.id === START) return { x: place.x + 150 - (count - 1 - index) * 58, y: place.y, scale: 0.85 };
    // A little aside, so that the square's number shows.
    const { x, y, scale } = fan(place, index, count);
    return count > 1 ? { x, y, scale } : { x: x + 14, y: y + 2, scale: 0.95 };
  },

  path: ({ kind, from, to }, layout) =>
    kind === "snake" && from && to ? spine(layout.at(from), layout.at(to)) : undefined,
};
