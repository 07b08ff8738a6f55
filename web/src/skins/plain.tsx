// The skin of a game that has none of its own, from the view's shapes and tints alone.

import type { Place } from "../view";
import { Emblem, outline } from "./art";
import { paintOf } from "./colours";
import { rectOf, UNIT } from "./layout";
import type { Skin } from "./skin";

const FOOTER = 90;
const TINTS = ["light", "dark", "marked"];

function Site({ place }: { place: Place }) {
  const d = outline(place);
  if (TINTS.includes(place.tint)) return <path d={d} class={`plain-${place.tint}`} />;
  return <path d={d} fill={paintOf(place.tint).main} fill-opacity=".4" />;
}

export const plain: Skin = {
  framing: { margin: [14, 14], footer: FOOTER },
  marks: "place",
  entry: "pair",
  dice: { at: ({ width, height }) => ({ x: width / 2, y: height + FOOTER / 2 + 7, size: 66 }) },

  Ground: ({ layout }) => (
    <>
      <rect {...rectOf(layout.outer)} rx="16" class="paper" />
      <g class="plain-places">
        {layout.places.map((place) => (
          <Site key={place.id} place={place} />
        ))}
      </g>
      {layout.links.map(({ from, to }) => {
        const [start, end] = [layout.at(from), layout.at(to)];
        return (
          <g key={from} class="plain-link">
            <path d={`M${start.x} ${start.y}L${end.x} ${end.y}`} />
            <circle cx={end.x} cy={end.y} r="8" />
          </g>
        );
      })}
    </>
  ),

  Piece: ({ kind, colour }) => {
    const paint = paintOf(colour);
    return (
      <>
        <circle r="40" fill={paint.main} stroke={paint.dark} stroke-width="3" />
        <Emblem colour={colour} scale={0.9} y={-21} />
        <text y={colour ? 10 : 0} font-size="32" fill={paint.ink}>
          {kind.charAt(0).toUpperCase() + kind.charAt(1)}
        </text>
      </>
    );
  },

  spot: (place, index, count) => {
    const shift = count > 1 ? (index / (count - 1) - 0.5) * Math.min(count * 5, 22) : 0;
    return { x: place.x + shift, y: place.y - shift, scale: Math.min(place.w, place.h, 2 * UNIT) / UNIT };
  },

  Over: ({ layout, pieces }) =>
    layout.places.map(({ id, x, y }) => {
      const count = pieces.reduce((sum, piece) => sum + (piece.place === id ? piece.count : 0), 0);
      if (count < 2) return null;
      return (
        <g key={id} class="badge" transform={`translate(${x + 28} ${y + 28})`}>
          <circle r="19" />
          <text font-size="24">{count}</text>
        </g>
      );
    }),
};
