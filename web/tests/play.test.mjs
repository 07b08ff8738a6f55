import assert from "node:assert/strict";
import {
  begin,
  button,
  choose,
  chooseGame,
  goHome,
  newGame,
  place,
  playFrom,
  playOut,
  press,
  see,
  seePlace,
  tap,
  type,
  typeMoves,
} from "./acts.mjs";
import { pageTest } from "./harness.mjs";

pageTest("moves are tapped, dragged, typed, refused with a reason, undone and hinted", {}, async ({ page }) => {
  await newGame(page, "Chess", ["Ann", "Bob"]);
  await tap(page, "e2", "e4");
  await see(page, "Bob's turn");
  await see(page, /pawn from e2 to e4/, "[role=log]");
  await place(page, "e7").dragTo(place(page, "e5"));
  await see(page, "Ann's turn");
  await typeMoves(page, "Nf3");
  await seePlace(page, "f3", "white knight");

  await tap(page, "a8");
  await see(page, /rook|a8/i, ".refusal");
  await type(page, "Ke6");
  await see(page, "Ke6", ".refusal");

  await press(page, "Undo");
  await seePlace(page, "g1", "white knight");
  await press(page, "Redo");
  await seePlace(page, "f3", "white knight");
  await press(page, "Hint");
  await see(page, /Hint: \w+/);
  assert.equal(await page.locator(".board .arrow").count(), 1);

  const before = await place(page, "a1").boundingBox();
  await press(page, "Flip");
  assert.ok((await place(page, "a1").boundingBox()).y < before.y);
  await press(page, "Rules");
  await see(page, /king/, "dialog");
});

pageTest("a draw is declined and accepted, and a rematch keeps the score", {}, async ({ page }) => {
  await newGame(page, "Checkers", ["Ann", "Bob"]);
  await press(page, "More", "Offer a draw", "Offer a draw");
  await see(page, "Ann offers a draw");
  await press(page, "Play on", "More", "Resign", "Cancel");
  await see(page, "Ann's turn");
  await press(page, "More", "Resign", "Resign");
  await see(page, "Bob wins", ".outcome");
  await press(page, "Rematch");
  await see(page, "Bob's turn");
  await press(page, "More", "Offer a draw", "Offer a draw", "Accept");
  await see(page, "A draw", ".outcome");
  await see(page, /Bob 1½.*Ann ½/, ".series");
});

pageTest("the set-up is remembered, and a refused rule says why", {}, async ({ page }) => {
  await chooseGame(page, "Snakes & Ladders");
  await page.getByRole("radio", { name: "3" }).check();
  await page.getByText("House rules").click();
  await page.getByLabel("Board:").fill("7-300");
  await see(page, /300/, ".banner");
  assert.ok(await button(page, "Play").isDisabled());
  await page.getByLabel("Board:").fill("7-30");
  await begin(page, ["Ann", "Bob", "Cy"]);
  await goHome(page);
  await newGame(page, "Snakes & Ladders");
  assert.deepEqual(await page.locator(".player .name").allInnerTexts(), ["Ann", "Bob", "Cy"]);
  await see(page, /3\d%/, ".chance");
  await press(page, "Rules");
  await see(page, "7-30", "dialog");
  assert.doesNotMatch(await page.locator("dialog").innerText(), /Enter/);
});

pageTest("the mover's clock runs down, the other stands, and a flag falls", {}, async ({ page }) => {
  await chooseGame(page, "Chess");
  await page.getByText("Clock", { exact: true }).click();
  await choose(page, "Time each", "1 minute");
  await begin(page, ["Ann", "Bob"]);
  await typeMoves(page, "e4", "e5", "d4");
  const [white, black] = await page.getByRole("timer").all();
  const [stopped, running] = [await white.innerText(), await black.innerText()];
  await black.filter({ hasNotText: running }).waitFor();
  assert.match(await black.innerText(), /^0:\d\d$/);
  assert.equal(await white.innerText(), stopped);

  // No list offers so short a clock, but a remembered one is used as it is.
  await page.evaluate(() => localStorage.setItem("gamehouse.choices.tictactoe", '{"clock":"0.5"}'));
  await goHome(page);
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  await see(page, /Bob wins.*Ann runs out of time/, ".outcome");
  assert.deepEqual(await page.getByRole("timer").allInnerTexts(), ["0:00", "0:01"]);
});

pageTest("a backgammon match has real dice, the cube, graded resignations and a next game", {}, async ({ page }) => {
  await chooseGame(page, "Backgammon");
  await choose(page, "Length", "Match to 7 points");
  await page.getByText("Clock and dice").click();
  await page.getByLabel("We roll real dice").check();
  await begin(page, ["Ann", "Bob"]);
  await type(page, "3 1", "Type the dice");
  await tap(page, "8", "6");
  await press(page, "Done");
  await seePlace(page, "5", "2 white checkers");

  const [double, roll] = [await button(page, "Double").boundingBox(), await page.locator("[data-main]").boundingBox()];
  assert.ok(roll.y - double.y > 200);
  await press(page, "Double", "Take", "More", "Dice and luck");
  await see(page, /[+−]\d/, ".tally");
  const tally = await page.locator(".tally tbody td").allInnerTexts();
  assert.deepEqual(tally.slice(0, 6), ["1", "0", "1", "0", "0", "0"]);

  await press(page, "Close", "More", "Resign");
  await choose(page, "Give up a", "gammon, 4 points");
  await press(page, "Resign", "Accept", "Next game");
  await see(page, /Ann.*score\s4/s, ".player");
});

pageTest(
  "automatic rolls and forced moves play a game with no choices in it",
  { settings: { autoRoll: true } },
  async ({ page }) => {
    await playFrom(page, "Ludo", "51,57,57,57/51,57,57,57 1 - 0", ["Ann", "Bob"]);
    await see(page, /(Ann|Bob) wins/, ".outcome");
  },
);

pageTest(
  "checkers are borne off for a person, but only in a race",
  { settings: { autoBearOff: true } },
  async ({ page }) => {
    await playFrom(page, "Backgammon", "XGID=-BBBBBB-------------bbb---:0:0:1:21:0:0:0:0:10", ["Ann", "Bob"]);
    await see(page, "2/off 1/off", ".move-list");
    await goHome(page);
    await playFrom(page, "Backgammon", "XGID=-BBBaBB-------------bbb---:0:0:1:21:0:0:0:0:10", ["Ann", "Bob"]);
    await seePlace(page, "6", "can move");
    await page.waitForTimeout(300);
    assert.equal(await page.locator(".move-list li").count(), 0);
  },
);

pageTest("the tutor warns of a blunder, which can be taken back or played", {}, async ({ page }) => {
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  await typeMoves(page, "b2", "a1", "a2");
  await press(page, "Settings");
  await page.getByLabel("Warn me").check();
  await press(page, "Close");
  await tap(page, "a3");
  await press(page, "What is better?");
  await see(page, "c2 is better", "dialog");
  await press(page, "Let me think again");
  await seePlace(page, "a3", "free");
  await tap(page, "a3");
  await press(page, "Play it anyway");
  await see(page, "Ann's turn");
});

pageTest(
  "an animated game ends too, and the settings outlast a reload",
  { settings: { speed: 2 } },
  async ({ page }) => {
    await newGame(page, "Tic-tac-toe");
    await playOut(page);
    await press(page, "Settings");
    await page.getByRole("radio", { name: "Dark" }).check();
    await press(page, "Close", "Turn the sound on");
    await page.reload();
    await button(page, "Mute").waitFor();
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  },
);
