// The unseen layer that screen readers and tests use: a named button on each place.

import { rectOf } from "../skins/layout";
import type { Piece, Place, View } from "../view";
import { nextPlaces } from "./lookahead";
import type { Stage } from "./scene";

function pieceName(view: View, { kind, owner, count }: Piece): string {
  const side = owner === null ? "" : `${view.players[owner - 1]?.name.toLowerCase()} `;
  return count === 1 ? `${side}${kind}` : `${count} ${side}${kind}s`;
}

/** Such as "e4, white knight, can move". */
function siteName(view: View, place: Place, isNext: boolean): string {
  const pieces = view.pieces.filter((piece) => piece.place === place.id).map((piece) => pieceName(view, piece));
  const offer = view.selected !== null ? "target" : pieces.length > 0 ? "can move" : "free";
  const state = view.selected === place.id ? ["selected"] : isNext ? [offer] : [];
  return [place.name, ...pieces, ...state].join(", ");
}

interface Props {
  stage: Stage;
  view: View;
  isOpen: boolean;
  /** Makes the elements' ids unique in the page. */
  prefix: string;
}

export function Sites({ stage, view, isOpen, prefix }: Props) {
  const next = isOpen ? nextPlaces(view) : [];
  return (
    <g class="sites">
      {stage.layout.places.map((place) => (
        // biome-ignore lint/a11y/useSemanticElements: SVG has no button
        <rect
          key={place.id}
          {...rectOf(place)}
          id={prefix + place.id}
          role="button"
          aria-label={siteName(view, place, next.includes(place.id))}
          data-place={place.id}
          data-next={next.includes(place.id) ? "" : undefined}
        />
      ))}
    </g>
  );
}
