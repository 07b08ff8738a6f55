import { Disc, Wood } from "./art";
import { paintOf } from "./colours";
import { rectOf, translate } from "./layout";
import { Pips } from "./pips";
import type { Skin } from "./skin";

/** The two dice of a space, side by side. Its id is their faces. */
function Faces({ id, ink, size }: { id: string; ink: string; size: number }) {
  return [-1, 1].map((side, index) => (
    <g key={side} transform={`translate(${side * size * 0.56} 0) scale(${size / 100})`}>
      <rect x="-50" y="-50" width="100" height="100" rx="20" fill="none" stroke={ink} stroke-width="5" />
      <Pips face={Number(id[index])} fill={ink} />
    </g>
  ));
}

export const dicerace: Skin = {
  framing: { margin: [30, 30] },
  upright: true,
  marks: "piece",
  entry: "single",
  mark: () => "marker",
  dice: { at: () => ({ x: 440, y: 130, size: 92 }), resting: [6, 5], coloured: true, label: { x: 0, y: 98 } },

  Ground: ({ layout }) => (
    <>
      <Wood box={layout.outer} r={22} />
      <rect {...rectOf(layout.outer, 16)} rx="10" class="felt" />
      <rect
        {...rectOf(layout.outer, 16)}
        rx="10"
        fill="url(#paint-vignette)"
        stroke="url(#paint-groove)"
        stroke-width="3"
      />
      {layout.places.map((place) => (
        <g key={place.id}>
          <rect {...rectOf(place, 3)} rx="12" fill={place.tint === "marked" ? "#f5c94a40" : "#ffffff1c"} />
          <g transform={translate(place)}>
            <Faces id={place.id} ink={place.tint === "marked" ? "#ffe49a" : "#d5eadd"} size={34} />
          </g>
        </g>
      ))}
    </>
  ),

  Piece: ({ colour, place }) => (
    <>
      <Disc colour={colour} r={43} />
      {place && <Faces id={place.id} ink={paintOf(colour).ink} size={20} />}
    </>
  ),

  caption: ([effect]) => (effect?.kind === "wasted" ? "Already taken" : undefined),
};
