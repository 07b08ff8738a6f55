// What the page and `engine serve` say to each other: JSON over one WebSocket, at `/socket`.
//
// The page sends `{id, type, ...fields}` and gets exactly one `Reply` with that id. Replies may come out of order.
// The first request must be `hello`, with the token of the link's fragment (`#token=...`). Besides replies the server
// sends a `Push` for what the connection follows: at most one table, one analysis, one review and one tournament.
// A new socket follows nothing, so after reconnecting say `hello` and ask again. Players count from 1.
// A message is at most 1 MB. More than 200 a second, after a burst of 2,000, ends the connection.

import type { Effects, Piece, View } from "./view.ts";

/** Each request's fields, and the value of its reply. A guest may send only those marked so. */
export interface Requests {
  /** Guests too. A wrong token gets an error of kind `token`, and the socket closes. */
  hello: [{ token: string }, Welcome];
  /** Guests too. It does nothing, and shows that the socket is alive. */
  ping: [object, null];

  // Saved games.

  /** The newest first. Guests too, who see only the games that are open. */
  list: [object, { games: SavedGame[] }];
  /** Begins a game. Then `join` it. */
  create: [NewTable, { table: string }];
  /** Those who follow the table get `closed`. */
  delete: [{ table: string }, null];
  /** A table's game, to review, analyse or `export`. */
  record: [{ table: string }, GameRecord];

  // A table. All but `join` are about the one that was joined. The `table` push comes before the reply.

  /**
   * Follows a table, resuming it if need be, in place of any other. Guests too, with the secrets that `sit` gave them.
   * `pace` is the least milliseconds between plies that no person asked for (0 to 3000, at first 0); join again to
   * change it. Computers play, and clocks run, only while somebody follows the table.
   */
  join: [{ table: string; secrets?: string[]; pace?: number }, null];
  /** Guests too. */
  leave: [object, null];
  /** A guest takes a person's free seat. Keep the secret for `join`; it holds in rematches too. */
  sit: [{ player: number }, { secret: string }];
  /** Frees a seat: any for the host, and their own for a guest. */
  stand: [{ player: number }, null];
  /** The view after some picks; an error says why a pick cannot come next. Guests too. */
  pick: [{ state: number; picks: string[] }, View];
  /** What a move would do, to preview it. Guests too. */
  effects: [{ state: number; move: string }, Effects];
  /** Each player's chance to win, in a game without choices. Guests too. */
  chances: [{ state: number }, { chances: number[] | null }];
  /**
   * A token, a move as people type it, or a roll of real dice ("3 1"). Seated guests too. If the tutor objects, the
   * move is not played and the reply has its warning; send it again with `sure` to play it anyway.
   */
  move: [{ state: number; move: string; sure?: boolean }, { warning: Judgement | null }];
  /** Seated guests too, as for the next four. */
  roll: [{ state: number }, null];
  /** `stake` is one of that seat's `stakes`, at first the least. Less than the last of them is an offer. */
  resign: [{ player: number; stake?: string }, null];
  "offer-draw": [{ player: number }, null];
  answer: [{ player: number; accept: boolean }, null];
  "next-game": [{ state: number }, null];
  undo: [object, null];
  redo: [object, null];
  /** Its `text` is for people; `arrows` shows it. An error of kind `stopped` if play goes on first. */
  hint: [{ state: number }, Line];
  /** Asks a computer again after `trouble`. With `level`, our engine takes over the seat of the one that failed. */
  retry: [{ level?: number }, null];
  tutor: [{ on: boolean }, null];
  /** Once it is over: the same players, each a seat further on. It sets `rematch` in the state, so all can `join`. */
  rematch: [object, { table: string }];
  /** What the dice have given each player so far, in `unit`. It takes a moment. Guests too. */
  luck: [object, { luck: number[]; unit: "points" | "wins" }];

  // Any position. These keep nothing.

  /** The view there after some picks, the ply that led there, and the position's text. */
  look: [{ spot: Spot; picks?: string[] }, Look];
  /** Plays a token or a typed move there. Without `move` it rolls the dice. */
  step: [{ spot: Spot; move?: string }, Look & { last: Played }];
  /** Each of the spot's moves, written. */
  write: [{ spot: Spot }, { plies: Ply[] }];
  /**
   * Sends `lines` pushes with this request's id, in place of any other analysis, until one is `done`. `lines` is 1 to
   * 8 (at first 3) and `seconds` 1 to 300 (at first 20). `engine` is an outside engine's name. `rollout` is 1 to 8
   * moves to play out in place of a search, in a game that `has_rollouts`.
   */
  analyse: [
    { spot: Spot; lines?: number; seconds?: number; engine?: string; rollout?: string[]; build?: boolean },
    null,
  ];
  /** Judges one move, for a puzzle or for retrying a mistake. */
  judge: [{ spot: Spot; move: string }, Judgement];
  /** The editor: the position with these pieces, or an error that says what is wrong with it. */
  arrange: [{ spot: Spot; pieces: Piece[]; mover: number }, { position: string }];
  /** Reads pasted text, or a file's bytes in `base64`. `name` is the file's, and `game` says which to try first. */
  open: [{ text: string; base64?: boolean; name?: string; game?: string }, Opened];
  /** `format` is one of the game's `formats`. Of a ply, only `token` is needed. */
  export: [{ record: GameRecord; format: string }, { text: string; name: string }];
  /** Judges one game of a record (`leg`, from 0), with `progress` pushes. `ms` for each move is 10 to 5000. */
  review: [{ record: GameRecord; leg?: number; ms?: number }, Review];
  /** Ends the analysis, the review (which fails as `stopped`), or the following of the tournament. */
  stop: [{ what: "analysis" | "review" | "tournament" }, null];

  // The FILE of the command line.

  /** If `Welcome.file` is of the kind `text`. */
  file: [object, Opened];
  /** If it is a `tournament`, which a tuning counts as: a push now, and another whenever the file changes. */
  watch: [object, null];
  /** At most 100 of its games, from the one at `from` (from 0). */
  "tournament-games": [{ from: number; count: number }, { games: TournamentGame[] }];
  "tournament-game": [{ index: number }, GameRecord];
}

export type RequestType = keyof Requests;
export type Answer<T extends RequestType> = Requests[T][1];

/** `stale` (the state has moved on) and `stopped` need not be shown. The text of the others is for people. */
export type ErrorKind = "stale" | "stopped" | "token" | "forbidden" | "malformed" | "refused";

/** The id is null if the request could not be read that far. */
type Reply =
  { type: "reply"; id: number; value: unknown } | { type: "error"; id: number | null; kind: ErrorKind; error: string };

export type Push =
  /** `events` lead from the last push to this one, and have no plies after `join`. One for the last table may trail. */
  | { type: "table"; table: Table; events: TableEvent[] }
  | { type: "closed"; table: string; why: string }
  | ({ type: "lines"; id: number } & Analysis)
  | { type: "progress"; id: number; done: number; total: number }
  | { type: "tournament"; tournament: Tournament | null; tuning: Tuning | null; error: string | null };

export type ServerMessage = Reply | Push;

// The catalogue.

export interface Welcome {
  role: "host" | "guest";
  games: Game[];
  /** The game that `--game` named. */
  game: string | null;
  /** With `--lan`, for the host: the guests' link, and its QR code as rows of "0" and "1" without the quiet border. */
  lan: { url: string; qr: string[] } | null;
  file: { name: string; kind: "text" | "tournament" } | null;
  /** Such as that games cannot be saved. */
  warnings: string[];
}

export interface Game {
  name: string;
  summary: string;
  instructions: string;
  /** At the start, under the usual rules. For other rules, `look`: its `players` says how many seats there are. */
  view: View;
  rules: Rule[];
  /** If not, levels and hints mean nothing. */
  has_choices: boolean;
  has_dice: boolean;
  has_rollouts: boolean;
  counts_points: boolean;
  /** What a score of 1.00 is one of, in the plural, or "". */
  score_unit: string;
  /** File endings that `export` takes, our own first. */
  formats: string[];
  /** The outside engines that play it. */
  engines: string[];
}

export type Rule = { name: string; help: string } & (
  | { kind: "flag"; default: boolean }
  | { kind: "number"; default: number; min: number; max: number }
  | { kind: "text"; default: string }
);

/** Rules by name, each value as text ("true", "3"). */
export type Options = Record<string, string>;

/** A position with its history. Without `start` it is the game's own; `moves` are tokens, rolls included. */
export interface Spot {
  game: string;
  options?: Options;
  start?: string | null;
  moves?: string[];
}

// Tables.

export type Seat =
  { kind: "person"; name?: string } | { kind: "level"; level: number } | { kind: "engine"; name: string };

interface NewTable {
  /** The game begins at the position that this reaches. */
  spot: Spot;
  /** One for each player. */
  seats: Seat[];
  /** For every seat, in seconds: "300+2", "40/5400". */
  clock?: string | null;
  /** People roll real dice and type them with `move`, for the computers too. */
  real_dice?: boolean;
  tutor?: boolean;
  /** The seats roll a die for who begins. */
  roll_for_start?: boolean;
}

export interface SavedGame {
  table: string;
  /** Milliseconds since 1970. */
  modified: number;
  /** Why the file cannot be read. It is left as it is, and the fields below are empty. */
  damage: string | null;
  game: string;
  options: Options;
  names: string[];
  plies: number;
  over: boolean;
  scores: number[] | null;
  /** The last position, for a small board through `look`. */
  position: string;
}

export interface TableSeat {
  kind: Seat["kind"];
  name: string;
  level: number | null;
  /** Whether this connection may act for it. The host has every person's seat that no guest has taken. */
  mine: boolean;
  /** Whether a guest sits here. */
  taken: boolean;
  has_left: boolean;
  /** Milliseconds left when the push was sent. Count the running one down. */
  clock: { ms: number; running: boolean } | null;
  /** What it may resign, the least first. */
  stakes: { name: string; points: number }[];
  /** How often it has rolled each face from 1 to 6 in this game. */
  tally: number[];
  /** Its running score over rematches, this one included once it is over. */
  series: number;
}

export type Offer = { kind: "draw" } | { kind: "resignation"; stake: string; points: number };

export interface Table {
  id: string;
  /** It changes whenever the position does. Requests that name another fail as `stale`. */
  state: number;
  game: string;
  options: Options;
  /** Where the game on the board began. With the log's tokens this makes a `Spot`. */
  start: string | null;
  /** The game of the match, from 0. */
  leg: number;
  position: string;
  view: View;
  seats: TableSeat[];
  /** The plies of the game on the board are the first `kept` of those known already, and then `plies`. */
  log: { kept: number; plies: Ply[] };
  /** The last ply, to mark on the board. */
  last: Effects | null;
  awaiting: "roll" | "move" | "answer" | "next-game" | "nothing";
  /** Whose roll, move or answer. */
  player: number | null;
  /** Whether this connection is the one to act. Forced passes and the computers' rolls go by themselves. */
  my_turn: boolean;
  /** Whether a computer or the tutor is at work. */
  thinking: boolean;
  offer: (Offer & { from: number }) | null;
  /** The end of the game on the board, by the rules or otherwise, in a sentence. */
  outcome: { scores: number[]; why: string } | null;
  /** The scores of the game or the whole match, once `awaiting` is `nothing`. */
  result: number[] | null;
  can_undo: boolean;
  can_redo: boolean;
  can_draw: boolean;
  real_dice: boolean;
  tutor: boolean;
  /** The table of the rematch, once there is one. */
  rematch: string | null;
  /** A computer has failed, and the game waits for `retry`. */
  trouble: string | null;
  /** What went wrong with saving. The game goes on. */
  save_problem: string | null;
}

/** A move or a roll in a list. */
export interface Ply {
  token: string;
  /** As people write it. */
  text: string;
  player: number;
  /** The move number, from 1. */
  number: number;
  roll: boolean;
}

/** A ply with all that animates it. */
export interface Played extends Ply {
  effects: Effects;
  /** After it. */
  pieces: Piece[];
}

export type TableEvent =
  | ({ kind: "ply" } & Played)
  /** Undo, redo or a match's next game: draw the new view at once. */
  | { kind: "jump" }
  /** The rest have a sentence to show and to announce. */
  | { kind: "offered" | "declined" | "left" | "game-over" | "match-over" | "rolled-to-start"; text: string };

// Analysis.

export interface Look {
  view: View;
  position: string;
  last: Played | null;
  /** At a chance ply, each roll. */
  chances: { token: string; text: string; chance: number }[];
  scores: number[] | null;
  /** For the editor. */
  piece_kinds: { kind: string; owner: number | null }[];
}

export interface Arrow {
  from: string | null;
  to: string | null;
}

/** What a position is worth, from player 1's side. */
export interface Worth {
  /** "+0.35", "#3", "#-2", "61.2%", "+0.412". */
  text: string;
  /** The same at more length: "White wins in 3", "+2.50 stones". */
  words?: string;
  /** From 0 to 1, for the bar and the graph. */
  standing: number;
  /** Each player's expected score, in games with dice or more than two players. */
  expect: number[] | null;
  proven: boolean;
  /** The standard error, where it was sampled. */
  stderr?: number | null;
  /** In backgammon. These are the mover's, and `cube` the doubler's. */
  odds: {
    chances: { win: number; win_gammon: number; win_backgammon: number; lose_gammon: number; lose_backgammon: number };
    cubeless: number;
    match_chance: number | null;
    cube: { no_double: number; double_take: number; double_pass: number; verdict?: string } | null;
  } | null;
}

export interface Line {
  worth: Worth;
  /** Its first move as people write it, or "" at a chance ply. */
  text: string;
  /** Its first plies. */
  plies: Ply[];
  /** The steps of its first move. */
  arrows: Arrow[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  /** How often each line has been played out. */
  games: number;
  /** The moves of the engine's opening book. */
  book: { move: string; written: string }[];
  /** The best first. None if the game is over. */
  lines: Line[];
  /** The solver's answer, where it is quick: each player's value, and every optimal move. */
  exact: { values: number[]; best: Ply[]; figures: [string, string][] } | null;
  /** The positions of the endgame tables that `build` would make, and while it does, how many are done. */
  tables: { total: number; done?: number } | null;
  done: boolean;
  error: string | null;
}

export interface Judgement {
  /** The move that was judged. */
  text: string;
  mark: "" | "?!" | "?" | "??";
  /** In points, or in the share of a win. */
  loss: number;
  worth: Worth;
  better: Line | null;
  /** If it is marked: why, in a sentence or three, and the best play after it as people write it. */
  remark?: string;
  refutation?: string;
}

export interface TreePly extends Ply {
  /** PGN's glyphs: 1 to 6 are ! ? !! ?? !? ?!. */
  glyphs: number[];
  comment: string;
  /** Lines that could have been played in its place. */
  variations: { comment: string; plies: TreePly[] }[];
}

export interface GameRecord {
  game: string;
  options: Options;
  names: string[];
  tags: [string, string][];
  /** One, unless it is a match. */
  legs: { start: string | null; comment: string; plies: TreePly[]; scores: number[] | null }[];
}

export interface Puzzle {
  spot: Spot;
  title: string;
  /** The tokens that solve it. If there are none, `judge` the move. */
  best: string[];
}

/** `warnings` names what could not be read. */
export type Opened =
  | { kind: "position"; spot: Spot }
  | { kind: "records"; records: GameRecord[]; warnings: string[] }
  | { kind: "puzzles"; puzzles: Puzzle[]; warnings: string[] };

export interface Review {
  /** One for each ply. `judgement` is null for a roll or a forced move, and `standing` (0 to 1) is the graph. */
  plies: (Ply & { judgement: Judgement | null; standing: number; luck: number })[];
  players: {
    name: string;
    choices: number;
    best: number;
    inaccuracies: number;
    mistakes: number;
    blunders: number;
    mean_loss: number;
    /** From 0 to 100. */
    accuracy: number | null;
    /** In a game of points, 500 times the equity lost for each decision. */
    error_rate: number | null;
    /** In points over the other player, or in the share of a win. */
    luck: number | null;
  }[];
}

// Tournaments.

export interface Tournament {
  game: string;
  /** Those played so far. */
  games: number;
  /** The best first. Errors are 95% margins. */
  engines: {
    name: string;
    games: number;
    score: number | null;
    score_error: number | null;
    wins: number;
    draws: number;
    losses: number;
    forfeits: number;
    elo: number | null;
    error: number | null;
  }[];
  /** The figures of two engines in sentences, and what else the table needs beside it. */
  remarks: string[];
  sprt: {
    elo0: number;
    elo1: number;
    llr: number | null;
    lower: number;
    upper: number;
    accepted: "H0" | "H1" | null;
  } | null;
}

export interface Tuning {
  game: string;
  /** The rounds played, and all that there will be. */
  done: number;
  rounds: number;
  conditions: string;
  /** The values as `-engine` takes them. */
  options: string;
  /** `shift` is the last round's perturbation, and `path` has rounds with the value after each. */
  parameters: {
    name: string;
    value: string;
    start: number;
    min: number;
    max: number;
    shift: number;
    path: [number, number][];
  }[];
}

interface TournamentGame {
  index: number;
  /** From 1. */
  round: number;
  names: string[];
  scores: number[];
}
