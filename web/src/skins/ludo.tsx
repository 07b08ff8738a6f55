import { range } from "../numbers";
import type { Place } from "../view";
import { Emblem, fan, outline, Pawn, STAR, Wood } from "./art";
import { paintOf } from "./colours";
import { bearing, type Layout, type Point, rectOf, translate } from "./layout";
import type { Skin } from "./skin";

/** The turn that brings each colour's yard to the bottom left. */
const TURNS: Record<string, number> = { red: 270, green: 180, yellow: 90, blue: 0 };
const ARROW = "M-26-9H2v-15L30 0 2 24V9h-28z";

const isYard = ({ id }: Place) => id.endsWith("-yard");
const isFinish = ({ id }: Place) => id.endsWith("-finish");
const middleOf = ({ width, height }: Layout): Point => ({ x: width / 2, y: height / 2 });

function socket(yard: Place, index: number): Point {
  return { x: yard.x + (index % 2 === 0 ? -100 : 100), y: yard.y + (index % 4 < 2 ? -100 : 100) };
}

function Yard({ yard }: { yard: Place }) {
  const paint = paintOf(yard.tint);
  return (
    <>
      <rect {...rectOf(yard)} fill={paint.main} />
      <rect {...rectOf(yard)} fill="url(#paint-dome)" />
      <rect {...rectOf(yard, 78)} rx="90" class="paper" />
      {range(4).map((index) => (
        <g key={index} transform={translate(socket(yard, index))}>
          <circle r="80" fill={paint.main} opacity=".25" />
          <circle r="80" fill="none" stroke={paint.main} stroke-width="6" />
          <g opacity=".4">
            <Emblem colour={yard.tint} scale={2.6} fill={paint.main} />
          </g>
        </g>
      ))}
    </>
  );
}

function Square({ place, layout }: { place: Place; layout: Layout }) {
  const { id, tint } = place;
  const isColoured = tint !== "light" && tint !== "marked";
  const onward = /^t\d/.test(id) && isColoured ? layout.at(`t${Number(id.slice(1)) + 1}`) : undefined;
  return (
    <>
      <path d={outline(place)} class="cell" fill={isColoured ? paintOf(tint).main : "none"} />
      <g transform={translate(place)}>
        {tint === "marked" && <path d={STAR} transform="scale(3.2)" class="safe" />}
        {onward && <path d={ARROW} transform={`rotate(${bearing(place, onward)})`} fill="#fff" opacity=".9" />}
        {isColoured && !onward && <Emblem colour={tint} scale={1.8} fill="#fff6" />}
      </g>
    </>
  );
}

export const ludo: Skin = {
  framing: { margin: [22, 22] },
  turnFor: (view, player) => TURNS[view.players[player - 1]?.colour ?? ""] ?? 0,
  marks: "piece",
  radius: 54,
  entry: "single",
  awaitsEffects: true,
  previews: "always",
  dice: { at: (layout) => ({ ...middleOf(layout), size: 138 }), resting: [6], coloured: true },
  Piece: Pawn,

  Ground: ({ layout }) => {
    const middle = middleOf(layout);
    return (
      <>
        <Wood box={layout.outer} r={26} />
        <rect width={layout.width} height={layout.height} class="paper" />
        {layout.places.map((place) => {
          if (isYard(place)) return <Yard key={place.id} yard={place} />;
          if (!isFinish(place)) return <Square key={place.id} place={place} layout={layout} />;
          const transform = `${translate(middle)} rotate(${bearing(middle, place)})`;
          return <path key={place.id} d="M0 0 150-150v300z" transform={transform} fill={paintOf(place.tint).main} />;
        })}
        <rect {...rectOf({ ...middle, w: 184, h: 184 })} rx="46" class="paper" />
      </>
    );
  },

  spot: (place, index, count, layout) => {
    if (isYard(place)) return { ...socket(place, index), scale: 1.35 };
    if (!isFinish(place)) return fan(place, index, count);
    // Pawns that have finished line up along the edge of the middle, clear of the die.
    const middle = middleOf(layout);
    const [x, y] = [Math.sign(Math.round(place.x - middle.x)), Math.sign(Math.round(place.y - middle.y))];
    const aside = (index - (count - 1) / 2) * 50;
    return { x: middle.x + x * 122 + y * aside, y: middle.y + y * 122 + x * aside, scale: 0.6 };
  },
};
