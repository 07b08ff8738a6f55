import { fact, type Place } from "../view";
import { NO_DOUBLE } from "../words";
import { Disc, outline, Wood } from "./art";
import { paintOf } from "./colours";
import { type Box, type Layout, rectOf, translate, UNIT } from "./layout";
import type { SceneProps, Skin, Spot } from "./skin";

/** The middles of the two halves of the board. */
const [LEFT, RIGHT] = [300, 1000];
const FRAME = 50;
/** The thickness of a checker that lies in a tray. */
const EDGE = 32;
const [POINT_ROOM, BAR_ROOM] = [5, 3];

const isTray = ({ id }: Place) => id.startsWith("off");
const isBar = ({ id }: Place) => id.startsWith("bar");
const isAtBottom = (layout: Layout, player: number | null) => (player !== 2) === (layout.turn === 0);

/** Checkers stack from the rim inward, and on the bar from the middle outward. A tall stack is squeezed to fit. */
function spot(place: Place, index: number, count: number, layout: Layout): Spot {
  const inward = place.y > layout.height / 2 ? -1 : 1;
  const rim = place.y - (inward * place.h) / 2;
  const room = isBar(place) ? BAR_ROOM : POINT_ROOM;
  const along = index * UNIT * 0.98 * Math.min(1, (room - 1) / Math.max(1, count - 1));
  const depth = isTray(place) ? 26 + index * EDGE : isBar(place) ? 430 - along : UNIT / 2 + along;
  return { x: place.x, y: rim + inward * depth, scale: 1 };
}

function Felt({ box }: { box: Box }) {
  return (
    <>
      <rect {...rectOf(box)} rx="6" class="felt" />
      <rect {...rectOf(box)} rx="6" fill="url(#paint-vignette)" stroke="url(#paint-groove)" stroke-width="6" />
    </>
  );
}

function Ground({ layout }: { layout: Layout }) {
  const { height, places } = layout;
  const points = places.filter((place) => !isTray(place) && !isBar(place));
  const bar = layout.at("bar1").x;
  return (
    <>
      <Wood box={layout.outer} r={26} />
      {[LEFT, RIGHT].map((x) => (
        <Felt key={x} box={{ x, y: height / 2, w: 6 * UNIT, h: height }} />
      ))}
      {places.filter(isTray).map((tray) => (
        <Felt key={tray.id} box={tray} />
      ))}
      <path d={`M${bar} ${-FRAME}v${height + 2 * FRAME}`} stroke="#0005" stroke-width="3" />
      {points.map((point) => {
        const outward = point.y > height / 2 ? 1 : -1;
        const drawn = { ...point, y: point.y + outward * 18, w: point.w - 6, h: point.h - 40 };
        return (
          <g key={point.id}>
            <path d={outline(drawn)} fill={point.tint === "dark" ? "#b8503a" : "#dcc596"} />
            <text x={point.x} y={height / 2 + (outward * (height + FRAME)) / 2} font-size="33" fill="#ecd9b8">
              {layout.turn === 0 ? point.id : 25 - Number(point.id)}
            </text>
          </g>
        );
      })}
    </>
  );
}

/** The cube rests on the bar, at its owner's end. An offered one lies before the player who must answer. */
function Cube({ layout, view }: SceneProps) {
  const [value, offered] = [fact(view, "Cube"), fact(view, "Double offered")];
  if (value === undefined || fact(view, "Crawford")) return null;
  const owner = view.players.findIndex(({ name }) => name === fact(view, "Cube owner")) + 1;
  const middle = layout.height / 2;
  const resting = {
    x: layout.at("bar1").x,
    y: owner === 0 ? middle : middle + (isAtBottom(layout, owner) ? 495 : -495),
  };
  const at = offered ? { x: isAtBottom(layout, view.mover) ? RIGHT : LEFT, y: middle } : resting;
  // A cube that nobody has turned shows 64, as a real one does.
  const face = offered ?? (value === "1" ? "64" : value);
  return (
    <g transform={`${translate(at)} scale(${offered ? 1.3 : 1})`}>
      <rect x="-40" y="-36" width="82" height="82" rx="14" fill="#0005" />
      <rect x="-41" y="-41" width="82" height="82" rx="13" fill="#f3e2b3" stroke="url(#paint-bevel)" stroke-width="4" />
      <text font-size={face.length > 2 ? 30 : 46} fill="#7a2418">
        {face}
      </text>
    </g>
  );
}

function Over(props: SceneProps) {
  const { layout, view, pieces } = props;
  return (
    <>
      <Cube {...props} />
      {pieces.map(({ place: id, owner, count }) => {
        const place = layout.at(id);
        if (count <= (isTray(place) ? 0 : isBar(place) ? BAR_ROOM : POINT_ROOM)) return null;
        const top = spot(place, count - 1, count, layout);
        const y = isTray(place) ? layout.height / 2 + Math.sign(place.y - layout.height / 2) * 25 : top.y;
        const ink = isTray(place) ? "#ecd9b8" : paintOf(view.players[(owner ?? 0) - 1]?.colour).ink;
        return (
          <text key={`${id} ${owner}`} x={top.x} y={y} font-size={isTray(place) ? 38 : 44} fill={ink}>
            {count}
          </text>
        );
      })}
    </>
  );
}

export const backgammon: Skin = {
  // The home boards stay on the right, whoever is at the bottom.
  framing: { margin: [26, FRAME], mirrors: true },
  marks: "piece",
  radius: 47,
  entry: "steps",
  drawnFacts: ["Cube", "Cube owner", "Double offered", "Race"],
  tray: (player) => `off${player}`,
  dice: {
    at: (layout, player) => ({ x: isAtBottom(layout, player) ? RIGHT : LEFT, y: layout.height / 2, size: 100 }),
    coloured: true,
    button: NO_DOUBLE,
  },
  Ground,
  Over,
  spot,

  Piece: ({ colour, place }) => {
    if (!place || !isTray(place)) return <Disc colour={colour} r={48} />;
    const edge = { ...rectOf({ x: 0, y: 0, w: 88, h: EDGE - 3 }), rx: 8 };
    return (
      <>
        <rect {...edge} fill={paintOf(colour).main} />
        <rect {...edge} fill="url(#paint-dome)" stroke="url(#paint-bevel)" stroke-width="3" />
      </>
    );
  },
};
