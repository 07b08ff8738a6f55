// What a game's skin supplies. The board does the rest: input, marks and animation.

import type { ComponentChildren } from "preact";
import type { Effect, Piece, Place, View } from "../view";
import type { Framing, Layout, Point } from "./layout";

/** Where one piece stands, and how large it is drawn. */
export interface Spot extends Point {
  scale: number;
}

export interface PieceProps {
  kind: string;
  /** Its owner's colour, if it has an owner. */
  colour: string | undefined;
  /** A number that stays the same while the piece rests, for skins whose pieces vary. */
  variety: number;
  /** The place that it stands on, unless it is moving. */
  place?: Place;
}

export interface SceneProps {
  layout: Layout;
  view: View;
  /** As they stand now, which differs from the view's during an animation. */
  pieces: Piece[];
}

export interface Skin {
  framing: Framing;
  /** The turn, in degrees, that brings a player's side to the bottom. */
  turnFor?(view: View, player: number): number;
  /** The board has only one way up. */
  upright?: boolean;
  /** The empty board. */
  Ground(props: { layout: Layout }): ComponentChildren;
  /** One piece, around the origin and about 100 across. */
  Piece(props: PieceProps): ComponentChildren;
  /** What is drawn over the pieces, such as counts. */
  Over?(props: SceneProps): ComponentChildren;
  /** Where the piece with an index stands among `count` on a place. Without it, all stand in the middle. */
  spot?(place: Place, index: number, count: number, layout: Layout): Spot;
  /** The way that an effect takes, if it is not straight. */
  path?(effect: Effect, layout: Layout): Point[] | undefined;
  /** A word or two to flash after some effects. */
  caption?(effects: Effect[], before: View, after: View): string | undefined;
  /** The labels of the facts that can be seen on the board. */
  drawnFacts?: string[];
  /** The kind of piece that stands for a player who has none at the start. */
  mark?(player: number): string;
  /** The place that a player bears off to. */
  tray?(player: number): string;

  /** Whether marks fill a whole square, or ring the piece or the place. */
  marks: "square" | "piece" | "place";
  /** Movable pieces get no mark, where nearly all would. */
  quiet?: boolean;
  /** The radius of a piece, for the ring around it. */
  radius?: number;

  /**
   * How picks make a move. `single` is one pick. `pair` is a piece and its target. `hops` is a piece and each square
   * that it lands on. `steps` is pair after pair, which the person then confirms.
   */
  entry: "single" | "pair" | "hops" | "steps";
  /** The picks do not show the way that pieces take, so a tapped move waits for its effects. */
  awaitsEffects?: boolean;
  /** Shows where a single pick would end: for every piece, which can then be dragged there, or when pointed at. */
  previews?: "always" | "pointed";
  /** The piece that has just moved is offered again, for a chain of moves. */
  chains?: boolean;
  /** The buttons that are drawn as pieces, over the selected place. */
  pieceButtons?: string[];

  dice?: {
    /** The middle of the dice, and the width of one. */
    at(layout: Layout, player: number | null): Point & { size: number };
    /** The faces before any roll. With these, the dice stay on the board between rolls. */
    resting?: number[];
    /** The dice take the colour of who rolled them. */
    coloured?: boolean;
    /** Where the word Roll stands, from the middle of resting dice, if there is room for it. */
    label?: Point;
    /** The button that a tap on the dice picks. */
    button?: string;
  };
}
