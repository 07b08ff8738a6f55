import type { Spot } from "../skins/skin";
import type { Piece, View } from "../view";
import { colourOf, type Sprite, type Stage, spritesOn } from "./scene";

export function transformOf({ x, y, scale }: Spot): string {
  return `translate(${x} ${y}) scale(${scale})`;
}

interface Props {
  stage: Stage;
  view: View;
  pieces: Piece[];
  /** The piece that is being dragged, which leaves a faint copy. */
  lifted?: Sprite;
}

/** The pieces at rest. */
export function Pieces({ stage, view, pieces, lifted }: Props) {
  const { skin, layout } = stage;
  const places = [...new Set(pieces.map((piece) => piece.place))].sort((a, b) => layout.at(a).y - layout.at(b).y);
  return (
    <g>
      {places
        .flatMap((place) => spritesOn(stage, pieces, place))
        .map((sprite) => {
          const { place, kind, owner, variety } = sprite;
          const isLifted = lifted?.place === place && lifted.variety === variety;
          return (
            <g key={`${place} ${variety}`} transform={transformOf(sprite)} opacity={isLifted ? 0.3 : undefined}>
              <skin.Piece kind={kind} colour={colourOf(view, owner)} variety={variety} place={layout.at(place)} />
            </g>
          );
        })}
    </g>
  );
}
