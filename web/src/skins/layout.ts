// Where the places lie on the screen.

import type { Link, Place, View } from "../view";

/** Drawing units to one of the view's, so that art can use whole numbers. */
export const UNIT = 100;

export interface Point {
  x: number;
  y: number;
}

/** A rectangle by its centre, as places are. */
export interface Box extends Point {
  w: number;
  h: number;
}

/** A board in drawing units, turned as it is shown. Its places lie between 0 and `width` by `height`. */
export interface Layout {
  width: number;
  height: number;
  /** All that is drawn, with the frame. */
  outer: Box;
  places: Place[];
  links: Link[];
  /** Degrees clockwise from the way that the view has it. */
  turn: number;
  at(id: string): Place;
}

/** How a skin lays the view's places out. */
export interface Framing {
  /** The room for a frame, at the sides and at the top and bottom. */
  margin?: [number, number];
  /** More room under the board. */
  footer?: number;
  /** The width and height of the places, if they are not the view's. */
  size?: [number, number];
  /** Moves or resizes a place, before it is turned. */
  adjust?(place: Place): Place;
  /** A half turn only swaps the top with the bottom. */
  mirrors?: boolean;
}

const UPSIDE_DOWN: Partial<Record<Place["shape"], Place["shape"]>> = {
  "triangle-up": "triangle-down",
  "triangle-down": "triangle-up",
};

export function layOut(view: View, framing: Framing, turn: number): Layout {
  const [width, height] = framing.size ?? [view.size[0] * UNIT, view.size[1] * UNIT];
  const centre = { x: width / 2, y: height / 2 };
  const places = view.places.map((given) => {
    const scaled = { ...given, x: given.x * UNIT, y: given.y * UNIT, w: given.w * UNIT, h: given.h * UNIT };
    const place = framing.adjust?.(scaled) ?? scaled;
    const { x, y } = rotate(place, centre, turn);
    const shape = (turn === 180 && UPSIDE_DOWN[place.shape]) || place.shape;
    return { ...place, x: framing.mirrors ? place.x : x, y, shape };
  });
  const byId = new Map(places.map((place) => [place.id, place]));
  const nowhere: Place = { ...centre, id: "", name: "", w: 0, h: 0, shape: "circle", tint: "light" };
  const [side, top] = framing.margin ?? [0, 0];
  const footer = framing.footer ?? 0;
  const outer = { x: centre.x, y: centre.y + footer / 2, w: width + 2 * side, h: height + 2 * top + footer };
  return { width, height, outer, places, links: view.links, turn, at: (id) => byId.get(id) ?? nowhere };
}

export function rotate(point: Point, centre: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const [x, y] = [point.x - centre.x, point.y - centre.y];
  const tidy = (value: number) => Math.round(value * 100) / 100;
  return { x: tidy(centre.x + x * cos - y * sin), y: tidy(centre.y + x * sin + y * cos) };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The direction from one point to another, in degrees clockwise from the right. */
export function bearing(from: Point, to: Point): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The attributes of a `rect` that covers a box, less `inset` on each side. */
export function rectOf({ x, y, w, h }: Box, inset = 0) {
  return { x: x - w / 2 + inset, y: y - h / 2 + inset, width: w - 2 * inset, height: h - 2 * inset };
}

export function translate({ x, y }: Point): string {
  return `translate(${x} ${y})`;
}

export function polyline(points: Point[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}
