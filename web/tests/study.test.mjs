import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  choose,
  chooseGame,
  exported,
  goHome,
  newGame,
  paste,
  place,
  press,
  see,
  seePlace,
  tap,
  type,
  typeMoves,
} from "./acts.mjs";
import { assertAccessible, pageTest } from "./harness.mjs";
import { ENGINE, tempFolder } from "./launch.mjs";

pageTest("analysis starts by itself, and keeps variations and comments", {}, async ({ page }) => {
  await paste(page, "1. e4 {The king's pawn} e5 (1... c5 2. Nf3) 2. Nf3 *");
  await page.locator(".lines li").nth(2).waitFor();
  await page.locator(".board .arrow").first().waitFor();
  assert.match(await page.locator(".eval").getAttribute("aria-label"), /White: [+-]?\d/);
  await see(page, "The king's pawn", ".comment");
  await see(page, "c5", ".variation");

  await page.keyboard.press("ArrowRight");
  await seePlace(page, "e4", "white pawn");
  await tap(page, "e7", "e6");
  await see(page, "e6", ".variation");
  await press(page, "More", "Write a comment");
  await page.getByRole("textbox", { name: "Comment" }).fill("The French");
  await press(page, "Done", "More", "Make this the main line");
  await see(page, "e5", ".variation");
  await page.reload();
  await seePlace(page, "e6", "black pawn");
  await assertAccessible(page);
  await press(page, "More", "Export");
  const text = (await exported(page, "pgn")).replace(/\s+/g, " ");
  assert.match(text, /e6 \{ ?The French ?\} \( ?1\.\.\. e5 2\. Nf3 ?\) \( ?1\.\.\. c5 2\. Nf3 ?\)/);

  await press(page, "More", "Delete this move and what follows");
  await page.locator(".ply", { hasText: "e6" }).waitFor({ state: "detached" });
});

pageTest("a play that was tried is rolled out beside the best, and a book's moves are listed", {}, async ({ page }) => {
  await paste(page, "XGID=--AAB-A-------------a-bab-:0:0:1:21:0:0:0:0:10");
  await typeMoves(page, "6/3");
  await press(page, "Back");
  await choose(page, "Lines", "1 line");
  await press(page, "Roll out");
  await see(page, /\d+ games each/, ".engine-row");
  await see(page, /±0\.\d{3}6\/3/, ".lines li");
  await assertAccessible(page);
  await goHome(page);
  await chooseGame(page, "Checkers");
  await press(page, "Analyse");
  await see(page, /Book moves.*\d-\d/, ".panel");
});

pageTest("a missing endgame table is built on request", {}, async ({ page }) => {
  await paste(page, "B:WK1:BK28,K29,K30,K31,K32", "Checkers");
  await page.getByRole("button", { name: /Build the endgame tables/ }).click();
  await page.getByRole("progressbar", { name: "Building the endgame tables" }).waitFor();
  await page.locator(".exact").waitFor({ timeout: 100_000 });
});

pageTest("exact answers, chances and cube equities are shown", {}, async ({ page }) => {
  await paste(page, "oo./xx./... 1", "Tic-tac-toe");
  await see(page, /Best moves.*c2/, ".exact");
  await goHome(page);
  await paste(page, "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10");
  await see(page, /Gammon.*White\d\d\.\d%.*Double, take[+−]0\.\d{3}.*Double, pass\+1\.000/, ".panel");
  await assertAccessible(page);
  await goHome(page);
  await paste(page, "not a position");
  await see(page, /\w/, "dialog .problem");
});

pageTest("the editor refuses a wrong position, and a right one can be played", {}, async ({ page }) => {
  await chooseGame(page, "Chess");
  await press(page, "Analyse", "More", "Edit the position", "Clear");
  await see(page, /king/i, ".refusal");
  assert.ok(await button(page, "Play").isDisabled());
  for (const [piece, square] of [
    ["White king", "g6"],
    ["Black king", "g8"],
    ["White rook", "b2"],
  ]) {
    await press(page, piece);
    await place(page, square).click();
  }
  await place(page, "b2").dragTo(place(page, "a1"));
  await seePlace(page, "a1", "white rook");
  await assertAccessible(page);
  await press(page, "Play");
  await see(page, "Who is playing?");
  await press(page, "Play");
  await see(page, "Your turn");
  await tap(page, "a1", "a8");
  await see(page, "You win", ".outcome");
});

pageTest("a review marks the mistake, names the better move, and lets it be tried again", {}, async ({ page }) => {
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  await typeMoves(page, "b2", "a1", "a2", "a3", "c2");
  await press(page, "Review");
  await page.locator(".graph circle.blunder").waitFor();
  await see(page, /Ann100%000.*Bob\d\d?%001/, ".summary");
  await press(page, "Next mistake");
  await see(page, "a3 is a blunder. c2 was better.");
  await assertAccessible(page);

  await press(page, "Try again");
  await see(page, "Bob played a3?? here");
  await tap(page, "b1");
  await see(page, "Try another move", ".refusal");
  await tap(page, "c2");
  await see(page, "Yes!");
  await press(page, "Review");
  await see(page, "a3 is a blunder");
});

function withFile(name, text) {
  const file = join(tempFolder(), name);
  writeFileSync(file, text);
  return { args: [file] };
}

const DICE_GAME = {
  format: "gamehouse-game",
  version: 1,
  game: "backgammon",
  options: {},
  names: ["Ann", "Bob"],
  legs: [{ moves: "r31 8/5,6/5" }],
};

pageTest(
  "the command's file is reviewed, with each player's luck",
  () => withFile("a.game", JSON.stringify(DICE_GAME)),
  async ({ page }) => {
    await see(page, /Luck.*Ann100%000[+−]\d\.\d\d/, ".summary");
  },
);

const GAMES =
  '[White "Ann"]\n[Black "Bob"]\n\n1. e4 1-0\n\n1. e5 *\n\n[Event "Club night"]\n[White "Cy"]\n\n1. d4 0-1\n';
const MATCH = ` 3 point match

 Game 1
 Ann : 0    Bob : 0
  1) 31: 8/5 6/5      Doubles => 2
  2) Drops            Wins 1 point

 Game 2
 Ann : 0    Bob : 1
  1) 61: 13/7 8/7
`;

pageTest("a game is chosen from a file of several, and from a match", {}, async ({ page }) => {
  await paste(page, GAMES);
  await see(page, /Line 6.*e5/, ".banner");
  await see(page, "2 games", "h1");
  await page.getByRole("button", { name: "Club night" }).click();
  await see(page, "d4", ".tree");

  await goHome(page);
  await paste(page, MATCH);
  await see(page, "8/5 6/5", ".tree");
  await press(page, "Next");
  await typeMoves(page, "24/20");
  await choose(page, "Game of the match", "Game 2");
  await see(page, "13/7 8/7", ".tree");
  await see(page, /Black.*score\s1/, ".facts");
  await choose(page, "Game of the match", "Game 1");
  await see(page, "24/20", ".variation");
});

const PUZZLES =
  '6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "Back rank";\n7k/8/6K1/8/8/8/8/1Q6 w - - bm Qb8#; id "Corner";\n';

pageTest("a chosen file of puzzles is solved one by one", {}, async ({ page }) => {
  await press(page, "Open a game or position");
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "mates.epd", mimeType: "text/plain", buffer: Buffer.from(PUZZLES) });
  await see(page, "Back rank");
  await type(page, "Ra7");
  await see(page, "Ra7 is not it");
  await assertAccessible(page);
  await tap(page, "a1", "a8");
  await press(page, "Next", "Answer");
  await see(page, "The answer is Qb8#");
  await press(page, "Skip");
  await see(page, "You solved 1 of 2");
});

let writeTheRest;

/** A tournament's record that still lacks its last two games. */
function withTournament() {
  const file = join(tempFolder(), "test.jsonl");
  const engines = ["--engine", "name=Deep", "depth=2", "--engine", "name=Weak", "depth=1"];
  const rest = ["--sprt", "elo0=0", "elo1=5", "--seed", "1", "--rounds", "9", "--out", file];
  execFileSync(ENGINE, ["tournament", "--game", "mancala", ...engines, ...rest], { stdio: "pipe" });
  const lines = readFileSync(file, "utf8").split(/(?<=\n)/);
  writeFileSync(file, lines.slice(0, -2).join(""));
  writeTheRest = () => appendFileSync(file, lines.slice(-2).join(""));
  return { args: [file] };
}

pageTest("a tournament is watched as it grows, and its games are replayed", withTournament, async ({ page }) => {
  await see(page, "16 games");
  await see(page, /Deep.*±.*Weak/, ".standings");
  await see(page, /log-likelihood ratio is [+−]\d/);
  assert.equal(await page.locator(".standings .error-bar").count(), 2);
  writeTheRest();
  await see(page, "18 games");
  await assertAccessible(page);
  await press(page, "Older games");
  await page.getByRole("button", { name: /^1 / }).click();
  await press(page, "End");
  await page.locator(".ply:last-child[aria-current]").waitFor();
  await page.locator(".board:not(:has([data-next]))").waitFor();
  await see(page, /Deep – Weak|Weak – Deep/, "h1");
});
