// Each game is played to its end by clicks, against the computer. The long ones begin late or under short rules.

import assert from "node:assert/strict";
import { begin, choose, chooseGame, newGame, playFrom, playOut, see } from "./acts.mjs";
import { pageTest } from "./harness.mjs";

const YOU_AND_LEVEL_1 = ["", 1];

async function withRule(page, title, setRule) {
  await chooseGame(page, title);
  await page.getByText("House rules").click();
  await setRule();
  await begin(page, YOU_AND_LEVEL_1);
}

const STARTS = {
  Chess: (page) => playFrom(page, "Chess", "r3k3/8/8/8/8/8/8/4K2R w - - 88 70", YOU_AND_LEVEL_1),
  Checkers: (page) => playFrom(page, "Checkers", "B:W18,26,29,30,31,32:B1,14", YOU_AND_LEVEL_1),
  Backgammon: (page) =>
    playFrom(page, "Backgammon", "XGID=-BBAA----------------aabb-:0:0:1:21:0:0:0:0:10", YOU_AND_LEVEL_1),
  Ludo: (page) => playFrom(page, "Ludo", "49,53,57,57/50,52,57,57 1 - 0", YOU_AND_LEVEL_1),
  "Snakes & Ladders": (page) => playFrom(page, "Snakes & Ladders", "99/97 1"),
  "Tic-tac-toe": (page) => newGame(page, "Tic-tac-toe"),
  Mancala: (page) => withRule(page, "Mancala", () => choose(page, "Stones in each pit", "2")),
  "Chinese checkers": (page) => withRule(page, "Chinese checkers", () => page.getByLabel("Moves each").fill("4")),
  "Peg solitaire": (page) => newGame(page, "Peg solitaire"),
  "Dice race": (page) => playFrom(page, "Dice race", "x/.o/xox/o.ox/oxoxo/xo.oxo 1"),
};

for (const [title, start] of Object.entries(STARTS)) {
  pageTest(`${title} is played to its end`, { settings: { autoForced: false } }, async ({ page }) => {
    await start(page);
    await see(page, title, "h1");
    assert.ok((await playOut(page)) > 0);
    assert.match(await page.locator(".outcome h2").innerText(), /win|draw|solved/i);
    assert.ok((await page.locator(".move-list li").count()) > 0);
  });
}
