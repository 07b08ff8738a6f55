import { fact } from "../view";
import { Hole, Marble, Platter } from "./art";
import { translate } from "./layout";
import type { Skin } from "./skin";

export const solitaire: Skin = {
  framing: { margin: [62, 62] },
  upright: true,
  marks: "piece",
  radius: 39,
  entry: "pair",
  chains: true,
  drawnFacts: ["Goal"],

  Ground: ({ layout }) => (
    <>
      <Platter layout={layout} groove={26} tone="walnut" />
      {layout.places.map((hole) => (
        <Hole key={hole.id} at={hole} r={25} fill="#3b2212" />
      ))}
    </>
  ),

  Piece: () => <Marble colour="blue" r={36} />,

  // The goal comes from the facts, since a position that was set up may have another than the places mark.
  Over: ({ layout, view }) => {
    const goal = fact(view, "Goal");
    if (goal === undefined) return null;
    return (
      <g fill="none" stroke="#e9c46a" transform={translate(layout.at(goal))}>
        <circle r="47" stroke-width="2.5" />
        <path
          d="M0-52 4-47 0-42-4-47zM0 52 4 47 0 42-4 47zM-52 0-47 4-42 0-47-4zM52 0 47 4 42 0 47-4z"
          fill="#e9c46a"
        />
      </g>
    );
  },
};
