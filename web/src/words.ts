// The everyday words for what the engine names. Whatever is missing here keeps the engine's own words.

import type { Game, Rule } from "./messages";

/** In the order of the home page. */
const GAMES = new Map<string, [title: string, blurb: string]>([
  ["chess", ["Chess", "Trap the other king"]],
  ["checkers", ["Checkers", "Jump them all"]],
  ["backgammon", ["Backgammon", "Roll, hit and race home"]],
  ["ludo", ["Ludo", "Bring your four pawns home"]],
  ["snakes", ["Snakes & Ladders", "Up ladders, down snakes"]],
  ["tictactoe", ["Tic-tac-toe", "Get three in a row"]],
  ["mancala", ["Mancala", "Collect the most stones"]],
  ["chinese-checkers", ["Chinese checkers", "Hop across the star"]],
  ["solitaire", ["Peg solitaire", "Jump until one peg is left"]],
  ["dicerace", ["Dice race", "Claim the most spaces"]],
]);

const RULES = new Map([
  ["UCI_Chess960", "Chess960 castling, for a position that you set up"],
  ["BlockedTieBreak", "If both sides are stuck, more kings win"],
  ["MoveLimit", "Moves each before it is a draw"],
  ["Cube", "Play with the doubling cube"],
  ["Stones", "Stones in each pit"],
  ["BumpSquare", "The square that a bumped piece goes back to"],
  ["Board", "Board: classic, none, or your own, such as 7-30,45-12"],
  ["Hole", "The hole that starts empty"],
]);

/** From level 0. */
export const LEVELS = [
  "Plays at random",
  "Just learning",
  "Very easy",
  "Easy",
  "Fair",
  "Medium",
  "Tricky",
  "Hard",
  "Very hard",
  "Expert",
  "Full strength",
];

/** The move that declines to double. It is the same as rolling to a person, so lists leave it out. */
export const NO_DOUBLE = "nodouble";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function titleOf(game: string): string {
  return GAMES.get(game)?.[0] ?? capital(game.replaceAll("-", " "));
}

export function blurbOf(game: Game): string {
  return GAMES.get(game.name)?.[1] ?? capital(game.summary.split(";")[0] ?? "");
}

export function inOrder(games: Game[]): Game[] {
  const known = [...GAMES.keys()].flatMap((name) => games.filter((game) => game.name === name));
  return [...known, ...games.filter((game) => !known.includes(game))];
}

export function labelOf(rule: Rule): string {
  // The help goes on to say what holds if the rule is off, which a switch shows by itself.
  return RULES.get(rule.name) ?? capital(rule.help.split("; if false")[0] ?? "");
}

/** Facts about one side that do not read as a count of their label. */
const FACTS = new Map([
  ["score", "score #"],
  ["squares", "square #"],
  ["store", "# in store"],
  ["markers left", "# left"],
]);

/** Such as "12 pieces". It stays on one line. */
export function factInWords(label: string, value: string): string {
  const pattern = FACTS.get(label) ?? `# ${value === "1" ? label.replace(/s$/, "") : label}`;
  return pattern.replace("#", value).replaceAll(" ", "\u00a0");
}

/** A move as the engine writes it, but for Ludo's `m0` and `m17`, which mean nothing beside a board without numbers. */
export function moveText(text: string): string {
  return text.replace(/\bm(\d+)\b/g, (_, step) => (step === "0" ? "out" : `from ${step}`));
}

/** Luck in points, or in the chance to win. */
export function luckText(luck: number, inPoints: boolean): string {
  return inPoints ? signed(luck, 2) : `${signed(luck * 100, 0)}%`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  return `${value < 0 && Number(size) > 0 ? "−" : "+"}${size}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function scoreText(score: number): string {
  const rounded = Math.round(score * 100) / 100;
  return rounded > 0 && rounded % 1 === 0.5 ? `${Math.floor(rounded) || ""}½` : String(rounded);
}

/** "Ann wins" or "A draw", and for one player how the puzzle went. */
export function verdict(names: string[], scores: number[]): string {
  const best = Math.max(...scores);
  if (scores.length === 1) return best > 0 ? "Solved!" : "Not solved";
  const [winner, ...others] = names.filter((_, index) => scores[index] === best);
  if (others.length > 0) return "A draw";
  return winner === "You" ? "You win!" : `${winner} wins`;
}

export const MARKS: Record<string, { word: string; tone: string }> = {
  "?!": { word: "an inaccuracy", tone: "inaccuracy" },
  "?": { word: "a mistake", tone: "mistake" },
  "??": { word: "a blunder", tone: "blunder" },
};
