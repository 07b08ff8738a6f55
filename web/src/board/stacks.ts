// Arithmetic on lists of pieces.

import type { Effect, Piece } from "../view";

/** Adds some pieces to a place, or with a negative count takes them away. */
export function addPieces(pieces: Piece[], change: Piece): Piece[] {
  const like = pieces.find((piece) => keyOf(piece) === keyOf(change));
  const sum = { ...change, count: (like?.count ?? 0) + change.count };
  return [...pieces.filter((piece) => piece !== like), ...(sum.count > 0 ? [sum] : [])];
}

function keyOf({ place, kind, owner }: Piece): string {
  return `${place} ${kind} ${owner}`;
}

/** The pieces once an effect has taken its own off the board. */
export function lift(pieces: Piece[], { from, piece, owner, count }: Effect): Piece[] {
  return from === undefined ? pieces : addPieces(pieces, { place: from, kind: piece, owner, count: -count });
}

/** The pieces after an effect. */
export function apply(pieces: Piece[], effect: Effect): Piece[] {
  const { to, piece, becomes, owner, count } = effect;
  const lifted = lift(pieces, effect);
  return to === undefined ? lifted : addPieces(lifted, { place: to, kind: becomes ?? piece, owner, count });
}

/** Equal for equal pieces, in whatever order they are listed. */
export function signature(pieces: Piece[]): string {
  return pieces
    .map((piece) => `${keyOf(piece)} ${piece.count}`)
    .sort()
    .join();
}

/** The pieces that are in `pieces` and not in `others`. */
export function surplus(pieces: Piece[], others: Piece[]): Piece[] {
  return others.reduce((left, other) => addPieces(left, { ...other, count: -other.count }), pieces);
}

/** Effects that show what one pick of `mover` did, since the engine gives effects only for whole moves. */
export function difference(before: Piece[], after: Piece[], mover: number | null): Effect[] {
  const arrivals = surplus(after, before);
  const effects: Effect[] = [];
  for (const { place, kind, owner, count } of surplus(before, after)) {
    const alike = arrivals.findIndex((piece) => piece.owner === owner && piece.count === count);
    const [arrival] = alike < 0 ? [] : arrivals.splice(alike, 1);
    const isMovers = arrival !== undefined && (owner === mover || owner === null);
    const ends = { from: place, to: arrival?.place, becomes: arrival?.kind };
    effects.push({ kind: isMovers ? "slide" : "capture", ...ends, piece: kind, owner, count });
  }
  for (const { place, kind, owner, count } of arrivals) {
    effects.push({ kind: "place", to: place, piece: kind, owner, count });
  }
  return effects;
}

/** Whether an effect is done to another piece, as a capture is, rather than being the move itself. */
export function hitsVictim({ kind }: Effect): boolean {
  return ["capture", "hit", "bump", "swap", "sweep"].includes(kind);
}

/** The places where the moving pieces of some effects began, and where they came to rest. */
export function endsOf(effects: Effect[]): { starts: string[]; ends: string[] } {
  const starts: string[] = [];
  const ends: string[] = [];
  for (const { kind, from, to } of effects.filter((effect) => !hitsVictim(effect))) {
    // A sowing counts as one path, which ends where its last stone falls.
    if (kind === "sow") ends.length = 0;
    if (from !== undefined && ends.includes(from)) ends.splice(ends.indexOf(from), 1);
    else if (from !== undefined && from !== to && !starts.includes(from)) starts.push(from);
    if (to !== undefined) ends.push(to);
  }
  return { starts, ends };
}
