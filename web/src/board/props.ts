import type { Effects, Peek, View } from "../view";

/** A move or a roll to animate. */
export interface Played {
  /** Never used twice while the board is mounted. A move is animated once, however long it stays in the queue. */
  id: number | string;
  /** The views before and after it, without picks. */
  before: View;
  effects: Effects;
  after: View;
}

/** An arrow between two places, or a ring if they are the same. */
export interface Arrow {
  from: string;
  to: string;
  /** From 0 (faint and thin) to 1 (the best move, and the default). */
  weight?: number;
  tone?: "good" | "bad" | "hint";
}

/**
 * The board is as wide as its parent. It takes the parent's height if that is definite, and otherwise keeps its own
 * proportions (see `aspectRatio`).
 *
 * For tests: every place has `data-place="ID"`, and `data-next` while it may be picked. The dice are
 * `data-control="dice"`, a promotion is `data-control="queen"` and so on, and the root `.board` has `aria-busy="true"`
 * while it animates or awaits `peek`.
 */
export interface BoardProps {
  /** The engine's name for the game. An unknown one gets the plain skin. */
  game: string;
  /** The newest position, as it looks after `picks`. Change `view`, `picks` and `queue` in the same render. */
  view: View;
  picks?: readonly string[];
  /** Whether the person here may pick or roll now. Picking also needs `peek` and `onPick`. */
  interactive?: boolean;
  /** `query view PICKS` in the present position. The board asks only for legal picks, and remembers the answers. */
  peek?: Peek;
  /** `query effects MOVE` in the present position. It gives Ludo's landings and mancala's last pit. */
  peekEffects?: (move: string) => Promise<Effects>;
  /**
   * The whole new list of picks, with the view that `peek` gave for it. Pass both back. If that view has a `move`,
   * play it, or where `needsConfirming(game, view)` wait for the person to confirm it. To cancel, pass no picks.
   * The parent draws the view's `buttons`, except those for which `drawsButton(game, id)` holds.
   */
  onPick?: (picks: string[], view: View) => void;
  /** A place was tried that cannot follow `picks`. The engine's error for `[...picks, place]` says why. */
  onRefusedPick?: (place: string, picks: string[]) => void;
  /** The dice were tapped at a chance ply. */
  onRoll?: () => void;
  /** Backgammon's dice were tapped once the play was whole. */
  onConfirm?: () => void;
  /** In backgammon a tap on a checker plays the left die. If false, it only picks the checker up, as Enter does. */
  tapPlays?: boolean;
  /** Makes the board an editor: every tap on a place comes here, and nothing is picked. */
  onPlace?: (place: string) => void;
  /** In an editor, a piece was dragged to another place, or with `null` off the board. */
  onCarry?: (from: string, to: string | null) => void;
  /** The player, from 1, whose side is at the bottom. Without it the board lies as the view has it. */
  bottom?: number;
  /** Turns the board half round from there. */
  flipped?: boolean;
  /** The move to mark, and the dice to show while the view has none. */
  lastMove?: Effects | null;
  /** Moves to animate in order, the person's own too: what the picks have already shown is not replayed. */
  queue?: readonly Played[];
  /** A move of the queue has been shown, and can be dropped from it. */
  onSettled?: (id: Played["id"]) => void;
  arrows?: readonly Arrow[];
  /** 1 is normal, 2 twice as fast, and 0 turns animation off, as `prefers-reduced-motion` does. */
  speed?: number;
  /** What a screen reader calls the board. */
  label?: string;
}
