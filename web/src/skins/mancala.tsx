import { range } from "../numbers";
import type { Place } from "../view";
import { Marble, outline, Wood } from "./art";
import { paintOf } from "./colours";
import { type Point, rectOf, translate } from "./layout";
import type { Skin } from "./skin";

const [WIDTH, HEIGHT] = [800, 340];
const PIT_HEIGHT = 154;
/** The distance between stones that lie side by side. */
const PITCH = 28;
const STONES = ["blue", "red", "white", "green", "yellow", "purple"];

const isStore = ({ id }: Place) => id.startsWith("store");
const spotsByHeight = new Map<number, Point[]>();

/** Where stones lie in a hollow without hiding each other, from the middle outward. */
function stoneSpotsOf({ w, h }: Place): Point[] {
  const known = spotsByHeight.get(h);
  if (known) return known;
  const grid = range(15 * 5).map((cell) => {
    const row = Math.floor(cell / 5) - 7;
    return { x: ((cell % 5) - 2 + (row % 2 === 0 ? 0.5 : 0)) * PITCH, y: row * PITCH * 0.88 };
  });
  const fits = ({ x, y }: Point) => Math.hypot(x, Math.max(0, Math.abs(y) - (h - w) / 2)) < w / 2 - PITCH / 2 + 1;
  const spots = grid.filter(fits).sort((a, b) => Math.hypot(a.x, a.y * 0.8) - Math.hypot(b.x, b.y * 0.8));
  spotsByHeight.set(h, spots);
  return spots;
}

export const mancala: Skin = {
  framing: {
    size: [WIDTH, HEIGHT],
    margin: [20, 66],
    // Longer hollows than the view's leave room to count the stones.
    adjust: (place) => {
      if (isStore(place)) return { ...place, y: HEIGHT / 2, h: HEIGHT };
      return { ...place, y: place.id.startsWith("s") ? HEIGHT - PIT_HEIGHT / 2 : PIT_HEIGHT / 2, h: PIT_HEIGHT };
    },
  },
  marks: "place",
  entry: "single",
  awaitsEffects: true,
  previews: "pointed",

  Ground: ({ layout }) => (
    <>
      <Wood box={layout.outer} r={64} tone="maple" />
      {layout.places.map((place) => (
        <g key={place.id}>
          <path d={outline(place)} fill="#6b3a1480" />
          <path d={outline(place)} fill="url(#paint-hollow)" stroke="url(#paint-groove)" stroke-width="4" />
        </g>
      ))}
    </>
  ),

  Piece: ({ variety }) => <Marble colour={STONES[variety % STONES.length]} r={42} />,

  spot: (place, index) => {
    const spots = stoneSpotsOf(place);
    const layer = Math.floor(index / spots.length);
    const { x = 0, y = 0 } = spots[index % spots.length] ?? {};
    const [jitter, heap] = [index * 2.4 + place.x, 0.8 ** layer];
    return {
      x: place.x + x * heap + 1.6 * Math.sin(jitter),
      y: place.y + y * heap + 1.6 * Math.cos(jitter * 1.7) - (layer % 2) * 11,
      scale: 0.32,
    };
  },

  Over: ({ layout, pieces }) =>
    layout.places.map((place) => {
      const count = pieces.find((piece) => piece.place === place.id)?.count ?? 0;
      // Each store's count is on its owner's side, which is the bottom for the store on the right.
      const isBelow = isStore(place) ? place.x > WIDTH / 2 : place.y > HEIGHT / 2;
      const paint = paintOf(place.tint);
      const x = isStore(place) ? place.x + (isBelow ? -8 : 8) : place.x;
      return (
        <g key={place.id} transform={translate({ x, y: isBelow ? HEIGHT + 31 : -31 })}>
          {isStore(place) && <rect {...rectOf({ x: 0, y: 0, w: 68, h: 42 })} rx="21" fill={paint.dark} />}
          <text font-size="32" fill={isStore(place) ? "#fff" : "#3d230d"} opacity={count || isStore(place) ? 1 : 0.45}>
            {count}
          </text>
        </g>
      );
    }),

  caption: (effects, before, after) => {
    const captured = effects.reduce((sum, { kind, count }) => sum + (kind === "capture" ? count : 0), 0);
    if (captured > 0) return `${captured} captured!`;
    return after.mover === before.mover ? "Another turn!" : undefined;
  },
};
