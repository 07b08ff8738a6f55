// The marks of the last move and of the move in the making.

import { outline } from "../skins/art";
import type { Spot } from "../skins/skin";
import { type Effects, fact, type Piece, type View } from "../view";
import type { Entry } from "./entry";
import { nextPlaces } from "./lookahead";
import { Pieces, transformOf } from "./Pieces";
import { colourOf, freeSpot, type Stage, spritesOn, topSprite } from "./scene";
import { endsOf, surplus } from "./stacks";

interface Props {
  stage: Stage;
  view: View;
  pieces: Piece[];
  /** Missing while the board cannot be played on. */
  entry?: Entry;
  hovered?: string;
}

function Ring({ stage, at, kind }: { stage: Stage; at: Spot; kind: string }) {
  const circle = { cx: at.x, cy: at.y, r: (stage.skin.radius ?? 46) * at.scale };
  return (
    <>
      <circle {...circle} class={`casing ${kind}`} />
      <circle {...circle} class={`ring ${kind}`} />
    </>
  );
}

/** Marks a place in the skin's way: the square, the outline, or the piece that is or was on it. */
function Mark({ stage, view, pieces, place, kind }: Props & { place: string; kind: string }) {
  const { skin, layout } = stage;
  if (skin.marks === "square") return <path d={outline(layout.at(place))} class={`wash ${kind}`} />;
  if (skin.marks === "place") return <path d={outline(layout.at(place), 2)} class={`ring ${kind}`} />;
  const top = topSprite(stage, pieces, place, view.mover);
  const at = top && kind !== "left" ? top : freeSpot(stage, pieces, place, top?.owner ?? null);
  return <Ring stage={stage} at={at} kind={kind} />;
}

function selectedPlace({ view, entry }: Props): string | undefined {
  const isChosen = view.move !== null && entry?.picks.length === 1;
  return entry?.pressed ?? view.selected ?? (isChosen ? entry.picks[0] : entry?.hand?.from);
}

export function LastMove(props: Props & { move: Effects }) {
  const { starts, ends } = endsOf(props.move.effects);
  const marks = (places: string[], kind: string) =>
    [...new Set(places)].map((place) => <Mark key={place} {...props} place={place} kind={kind} />);
  return (
    <>
      <g>{marks(starts, "left")}</g>
      <g>{marks(ends, "reached")}</g>
    </>
  );
}

/** What can be picked and what has been: check, movable pieces and the selection. */
export function Choices(props: Props) {
  const { stage, view, pieces, entry, hovered } = props;
  const { skin, layout } = stage;
  const selected = selectedPlace(props);
  const check = fact(view, "Check");
  const isChecked = pieces.some(({ place, owner }) => place === check && owner === (view.mover ?? owner));
  const isChoosing = entry && view.selected === null && entry.pressed === undefined;
  const movable = isChoosing ? nextPlaces(view) : [];
  const mustJump = fact(view, "Must jump") !== undefined;
  const pointed = hovered !== undefined && entry?.tappable().includes(hovered) ? hovered : undefined;
  return (
    <g>
      {check && isChecked && <path d={outline(layout.at(check))} fill="url(#paint-check)" />}
      {!skin.quiet &&
        movable.map((place) => {
          const { x, y, w, h } = layout.at(place);
          if (mustJump) return <Ring key={place} stage={stage} at={{ x, y, scale: 1 }} kind="forced" />;
          if (skin.marks !== "square") return <Mark key={place} {...props} place={place} kind="movable" />;
          return <path key={place} d={`M${x + w / 2} ${y - h / 2}v17l-17-17z`} class="dot" />;
        })}
      {pointed && (skin.marks !== "piece" || movable.includes(pointed)) && (
        <Mark {...props} place={pointed} kind="pointed" />
      )}
      {selected && <Mark {...props} place={selected} kind="selected" />}
    </g>
  );
}

/** Where the piece in hand can go, and where a single pick would end. */
export function Targets(props: Props & { entry: Entry }) {
  const { stage, view, pieces, entry, hovered } = props;
  const { skin, layout } = stage;
  const pointed = entry.pressed ?? hovered;
  const direct = entry.hand?.routes.filter(({ stops }) => stops.length === 1).map(({ stops }) => stops[0]);
  const landings = entry.picks.length === 0 ? [...entry.landings] : [];
  // Jumped pieces stay in sight until the move is whole.
  const isJumping = skin.entry === "hops" && view.selected !== null;
  const taken = isJumping ? surplus(entry.root?.pieces ?? [], pieces).filter(({ owner }) => owner !== view.mover) : [];
  return (
    <g>
      <g opacity=".35">
        <Pieces stage={stage} view={view} pieces={taken} />
      </g>
      {entry.targets().map((place) => {
        const at = freeSpot(stage, pieces, place, view.mover);
        const kind = entry.fork || direct?.includes(place) ? "" : "far";
        const isTaken = spritesOn(stage, pieces, place).length > 0;
        if (skin.marks === "square" && isTaken) return <Ring key={place} stage={stage} at={at} kind="victim" />;
        return (
          <g key={place}>
            {skin.marks === "piece" && (
              <Ring stage={stage} at={at} kind={place === hovered ? "selected" : `open ${kind}`} />
            )}
            <circle cx={at.x} cy={at.y} r={kind ? 10 : 15} class="dot" />
          </g>
        );
      })}
      {landings.map(([from, to]) => {
        if (skin.previews === "pointed") {
          return from === pointed && <path key={from} d={outline(layout.at(to), 2)} class="ring landing" />;
        }
        const at = freeSpot(stage, pieces, to, view.mover);
        const kind = pieces.find(({ place }) => place === from)?.kind ?? "";
        return (
          <g key={from}>
            <g transform={transformOf(at)} opacity={from === pointed ? 0.8 : 0.35}>
              <skin.Piece kind={kind} colour={colourOf(view, view.mover)} variety={0} />
            </g>
            <Ring stage={stage} at={at} kind="landing" />
          </g>
        );
      })}
    </g>
  );
}
