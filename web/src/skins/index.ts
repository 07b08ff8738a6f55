import { backgammon } from "./backgammon";
import { checkers } from "./checkers";
import { chess } from "./chess";
import { chineseCheckers } from "./chinese-checkers";
import { dicerace } from "./dicerace";
import { ludo } from "./ludo";
import { mancala } from "./mancala";
import { plain } from "./plain";
import type { Skin } from "./skin";
import { snakes } from "./snakes";
import { solitaire } from "./solitaire";
import { tictactoe } from "./tictactoe";
import "./skins.css";

const SKINS = new Map<string, Skin>(
  Object.entries({
    backgammon,
    checkers,
    chess,
    "chinese-checkers": chineseCheckers,
    dicerace,
    ludo,
    mancala,
    snakes,
    solitaire,
    tictactoe,
  }),
);

export function skinOf(game: string): Skin {
  return SKINS.get(game) ?? plain;
}
