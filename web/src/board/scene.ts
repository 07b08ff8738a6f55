// A skin with its layout, and the single pieces that it draws.

import { useMemo } from "preact/hooks";
import { skinOf } from "../skins";
import { type Layout, layOut } from "../skins/layout";
import { usePaints } from "../skins/paints";
import type { Skin, Spot } from "../skins/skin";
import type { Piece, View } from "../view";

export interface Stage {
  skin: Skin;
  layout: Layout;
}

/** One piece on the screen. */
export interface Sprite extends Spot {
  place: string;
  kind: string;
  owner: number | null;
  variety: number;
}

export function useStage(game: string, view: View, bottom?: number, flipped?: boolean): Stage {
  usePaints();
  const skin = skinOf(game);
  const seated = bottom === undefined ? 0 : (skin.turnFor?.(view, bottom) ?? (bottom === 2 ? 180 : 0));
  const turn = skin.upright ? 0 : (seated + (flipped ? 180 : 0)) % 360;
  // Each view comes with its own copy of the places, which seldom change.
  const ground = useMemo(() => JSON.stringify([view.places, view.links]), [view.places, view.links]);
  return useMemo(() => ({ skin, layout: layOut(view, skin.framing, turn) }), [skin, ground, turn]);
}

export function viewBox({ outer }: Layout): string {
  return `${outer.x - outer.w / 2} ${outer.y - outer.h / 2} ${outer.w} ${outer.h}`;
}

export function colourOf(view: View, owner: number | null): string | undefined {
  return owner === null ? undefined : view.players[owner - 1]?.colour;
}

function spotOn({ skin, layout }: Stage, id: string, index: number, count: number): Spot {
  const place = layout.at(id);
  return skin.spot?.(place, index, count, layout) ?? { x: place.x, y: place.y, scale: 1 };
}

/** The pieces on a place, the topmost last. */
export function spritesOn(stage: Stage, pieces: Piece[], place: string): Sprite[] {
  const stacks = pieces.filter((piece) => piece.place === place).sort((a, b) => (a.owner ?? 0) - (b.owner ?? 0));
  const singles = stacks.flatMap((piece) => Array<Piece>(piece.count).fill(piece));
  const seed = stage.layout.places.indexOf(stage.layout.at(place));
  return singles.map(({ kind, owner }, index) => {
    return { ...spotOn(stage, place, index, singles.length), place, kind, owner, variety: seed * 5 + index };
  });
}

/** The piece that `player` would take from a place. */
export function topSprite(stage: Stage, pieces: Piece[], place: string, player: number | null): Sprite | undefined {
  const sprites = spritesOn(stage, pieces, place);
  return sprites.findLast(({ owner }) => owner === player) ?? sprites.at(-1);
}

/** Where one more piece of `player` would stand on a place. */
export function freeSpot(stage: Stage, pieces: Piece[], place: string, player: number | null): Spot {
  const own = spritesOn(stage, pieces, place).filter(({ owner }) => owner === player).length;
  return spotOn(stage, place, own, own + 1);
}
