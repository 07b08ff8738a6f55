import { range } from "../numbers";
import type { Place } from "../view";
import { Emblem, Hole, Marble } from "./art";
import { paintOf } from "./colours";
import { distance, type Layout, polyline, rotate, UNIT } from "./layout";
import type { Skin } from "./skin";

/** The colours of the star's points, clockwise from the top. */
const POINTS = ["red", "purple", "green", "blue", "yellow", "orange"];
const CORNER_RADIUS = 90;

/** The three holes at the corners of one of the star's points. */
function cornersOf(layout: Layout, colour: string): Place[] {
  const holes = layout.places.filter(({ tint }) => tint === colour);
  const spread = (hole: Place) => holes.reduce((sum, other) => sum + distance(hole, other), 0);
  return holes.sort((a, b) => spread(b) - spread(a)).slice(0, 3);
}

/** A hexagon whose corners are arcs around the star's tips. */
function slab(layout: Layout, inset: number): string {
  const middle = { x: layout.width / 2, y: layout.height / 2 };
  const r = CORNER_RADIUS - inset;
  const corners = range(6).map((corner) => {
    const ends = [-1, 1].map((side) => ({ x: middle.x + (side * r) / 2, y: UNIT / 2 - r * 0.866 }));
    const [start, end] = ends.map((point) => polyline([rotate(point, middle, corner * 60)]));
    return `${start}A${r} ${r} 0 0 1 ${end}`;
  });
  return `M${corners.join("L")}z`;
}

function lattice({ places }: Layout): string {
  const lines = places.flatMap((hole, index) =>
    places
      .slice(0, index)
      .filter((other) => distance(hole, other) < UNIT * 1.1)
      .map((other) => `M${polyline([hole, other])}`),
  );
  return lines.join("");
}

export const chineseCheckers: Skin = {
  framing: { margin: [40, 40] },
  turnFor: (view, player) => (540 - 60 * POINTS.indexOf(view.players[player - 1]?.colour ?? "blue")) % 360,
  marks: "piece",
  radius: 44,
  entry: "pair",
  awaitsEffects: true,

  Ground: ({ layout }) => (
    <>
      <path d={slab(layout, 0)} class="maple" />
      <path d={slab(layout, 0)} fill="url(#paint-grain)" />
      <path d={slab(layout, 4)} fill="none" stroke="url(#paint-bevel)" stroke-width="8" />
      {POINTS.map((colour) => {
        const { main } = paintOf(colour);
        const points = polyline(cornersOf(layout, colour));
        return <polygon key={colour} points={points} fill={main} stroke={main} class="star-point" />;
      })}
      <path d={lattice(layout)} stroke="#4a2a0e" stroke-width="3" opacity=".28" />
      {layout.places.map((hole) => (
        <Hole key={hole.id} at={hole} r={21} fill={hole.tint === "light" ? "#8a5c30" : paintOf(hole.tint).dark} />
      ))}
    </>
  ),

  Piece: ({ colour }) => (
    <>
      <Marble colour={colour} r={40} />
      <g opacity=".85">
        <Emblem colour={colour} scale={1.5} y={2} />
      </g>
    </>
  ),
};
