// Drawings that several skins share. Gradients and patterns are named in paints.tsx.

import { range } from "../numbers";
import type { Place } from "../view";
import { paintOf } from "./colours";
import { type Box, type Layout, type Point, rectOf } from "./layout";
import type { Spot } from "./skin";

/** The outline of a place as a path, less `inset` on each side. */
export function outline(place: Place, inset = 0): string {
  const { x, y, width, height } = rectOf(place, inset);
  if (place.shape === "triangle-up") return `M${x} ${y + height}h${width}L${place.x} ${y}z`;
  if (place.shape === "triangle-down") return `M${x} ${y}h${width}L${place.x} ${y + height}z`;
  if (place.shape === "rectangle") return `M${x} ${y}h${width}v${height}h${-width}z`;
  // A long circle is a trough with round ends.
  const r = Math.min(width, height) / 2;
  const [across, down, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return (
    `M${x + r} ${y}h${across}${arc} ${r} ${r}v${down}${arc} ${-r} ${r}` +
    `h${-across}${arc} ${-r} ${-r}v${-down}${arc} ${r} ${-r}z`
  );
}

export const STAR = "M0-11 3.2-4.2 10.5-3.2 5.2 1.9 6.5 9.2 0 5.7-6.5 9.2-5.2 1.9-10.5-3.2-3.2-4.2z";
const DISC = "M-7.5 0a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0";

const EMBLEMS: Record<string, string> = {
  red: "M0 9.500C-15-1-7-13 0-5.5 7-13 15-1 0 9.500z",
  green: "M0-10 9.5 7h-19z",
  yellow: STAR,
  blue: "M0-10.5 9 0 0 10.5-9 0z",
  purple: "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z",
  black: "M-10-4h20v8h-20z",
  orange: "M-7-7h14v14h-14z",
};

/** A sign for each colour, so that players differ by shape too. It is about 20 across at scale 1. */
export function Emblem(props: { colour: string | undefined; scale: number; y?: number; fill?: string }) {
  const { colour, scale, y = 0, fill = paintOf(colour).ink } = props;
  if (colour === undefined) return null;
  return <path d={EMBLEMS[colour] ?? DISC} transform={`translate(0 ${y}) scale(${scale})`} fill={fill} />;
}

/** A glass ball. */
export function Marble({ colour, r }: { colour: string | undefined; r: number }) {
  const paint = paintOf(colour);
  return (
    <>
      <circle cx={r * 0.1} cy={r * 0.22} r={r * 1.14} fill="url(#paint-shadow)" />
      <circle r={r} fill={paint.main} stroke={paint.dark} stroke-width={r / 22} />
      <circle r={r} fill="url(#paint-ball)" />
      <ellipse cy={-r * 0.68} rx={r * 0.27} ry={r * 0.13} transform="rotate(-34)" fill="#fff" opacity=".7" />
    </>
  );
}

/** A turned wooden disc, seen from above. The light one has rings, and the dark one a milled edge. */
export function Disc({ colour, r }: { colour: string | undefined; r: number }) {
  const paint = paintOf(colour);
  const isDark = colour === "black";
  return (
    <g transform={`scale(${r / 48})`} fill="none">
      <circle cy="5" r="54" fill="url(#paint-shadow)" />
      <circle r="47" fill={paint.main} stroke={paint.dark} stroke-width="2" />
      <circle r="46" fill="url(#paint-dome)" />
      <circle r="44.5" stroke="url(#paint-bevel)" stroke-width="3" />
      {isDark && <circle r="38.5" stroke="#fff3" stroke-width="5" stroke-dasharray="2.4 7.68" />}
      <circle r="31" stroke="url(#paint-groove)" stroke-width="4" />
      {!isDark && <circle r="38" stroke={paint.dark} stroke-width="1.2" opacity=".45" />}
    </g>
  );
}

const PAWN = "M-31 32C-31 20-16 14-11-9h22C16 14 31 20 31 32 31 46-31 46-31 32z";

/** A playing pawn with its colour's emblem. */
export function Pawn({ colour }: { colour: string | undefined }) {
  const paint = paintOf(colour);
  const shape = (
    <>
      <path d={PAWN} />
      <circle cy="-23" r="20" />
    </>
  );
  return (
    <g stroke-linejoin="round">
      <ellipse cy="39" rx="46" ry="17" fill="url(#paint-shadow)" />
      <g stroke="#fff" stroke-width="11">
        {shape}
      </g>
      <g fill={paint.main} stroke={paint.dark} stroke-width="3.5">
        {shape}
      </g>
      <g fill="url(#paint-ball)" opacity=".65">
        {shape}
      </g>
      <Emblem colour={colour} scale={1.25} y={22} />
    </g>
  );
}

/** A slab of wood with a bevelled edge. */
export function Wood({ box, r, tone = "walnut" }: { box: Box; r: number; tone?: "walnut" | "maple" }) {
  return (
    <>
      <rect {...rectOf(box)} rx={r} class={tone} />
      <rect {...rectOf(box)} rx={r} fill="url(#paint-grain)" />
      <rect {...rectOf(box, 2.5)} rx={r - 2} fill="none" stroke="url(#paint-bevel)" stroke-width="5" />
    </>
  );
}

/** A round, turned board with a groove inside its rim. */
export function Platter({ layout, groove, tone }: { layout: Layout; groove: number; tone: "walnut" | "maple" }) {
  const { x, y, h } = layout.outer;
  const ring = { cx: x, cy: y, fill: "none" };
  return (
    <>
      <Wood box={{ x, y, w: h, h }} r={h / 2} tone={tone} />
      <circle {...ring} r={h / 2 - groove * 1.1} stroke="#2a140526" stroke-width={groove} />
      <circle {...ring} r={h / 2 - groove * 0.6} stroke="url(#paint-groove)" stroke-width="4" />
      <circle {...ring} r={h / 2 - groove * 1.6} stroke="url(#paint-bevel)" stroke-width="4" />
    </>
  );
}

/** A drilled hollow. */
export function Hole({ at, r, fill }: { at: Point; r: number; fill: string }) {
  const circle = { cx: at.x, cy: at.y, r };
  return (
    <>
      <circle {...circle} fill={fill} />
      <circle {...circle} fill="url(#paint-hollow)" stroke="url(#paint-groove)" stroke-width="3.5" />
    </>
  );
}

/** The light and dark squares of a chequered board. */
export function Chequers({ layout }: { layout: Layout }) {
  const dark = layout.places.filter((place) => place.tint === "dark");
  return (
    <>
      <rect width={layout.width} height={layout.height} class="square-light" />
      <path d={dark.map((place) => outline(place)).join("")} class="square-dark" />
    </>
  );
}

/** Spreads the pieces that share a square, so that each can be seen. */
export function fan(place: Box, index: number, count: number): Spot {
  if (count === 1) return { x: place.x, y: place.y, scale: 1 };
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const row = Math.floor(index / columns);
  const inRow = range(count).filter((other) => Math.floor(other / columns) === row).length;
  return {
    x: place.x + (((index % columns) - (inRow - 1) / 2) * place.w * 0.88) / columns,
    y: place.y + ((row - (rows - 1) / 2) * place.h * 0.8) / rows,
    scale: (rows === 1 ? 1.56 : 1.32) / columns,
  };
}
