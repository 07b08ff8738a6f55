// What was chosen for a game last time.

import type { Game, Options, Seat } from "../messages";
import { recall, remember } from "../settings";

export interface Choices {
  options: Options;
  /** There may be more or fewer than the game has players. */
  seats: Seat[];
  clock: string | null;
  realDice: boolean;
  rollForStart: boolean;
}

const COMPUTER: Seat = { kind: "level", level: 2 };

export function recallChoices(game: Game): Choices {
  const seats: Seat[] = [{ kind: "person" }];
  const usual: Choices = { options: {}, seats, clock: null, realDice: false, rollForStart: false };
  const choices = { ...usual, ...recall<Partial<Choices>>(`choices.${game.name}`) };
  // The engines and rules on offer may have changed since.
  return {
    ...choices,
    seats: choices.seats.map((seat) => (seat.kind === "engine" && !game.engines.includes(seat.name) ? COMPUTER : seat)),
    options: Object.fromEntries(
      Object.entries(choices.options).filter(([name]) => game.rules.some((rule) => rule.name === name)),
    ),
  };
}

export function rememberChoices(game: Game, choices: Choices): void {
  remember(`choices.${game.name}`, choices);
}

/** One seat for each player. The computer takes those that nobody chose. */
export function seatsFor(seats: Seat[], players: number): Seat[] {
  return Array.from({ length: players }, (_, index) => seats[index] ?? COMPUTER);
}

/** The seats turned so that the first one's owner is `player`. */
export function rotatedTo(seats: Seat[], player: number): Seat[] {
  const cut = seats.length - player + 1;
  return [...seats.slice(cut), ...seats.slice(0, cut)];
}
