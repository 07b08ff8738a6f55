// Nothing is lost, and what goes wrong is said.

import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { begin, choose, chooseGame, exported, goHome, newGame, press, see, seePlace, typeMoves } from "./acts.mjs";
import { pageTest } from "./harness.mjs";
import { tempFolder } from "./launch.mjs";

pageTest(
  "a game outlasts a reload and a killed server, and is exported and deleted",
  {},
  async ({ page, server, serve }) => {
    await newGame(page, "Chess", ["Ann", "Bob"]);
    await typeMoves(page, "e4", "c5");
    assert.doesNotMatch(page.url(), /token/);
    await page.reload();
    await seePlace(page, "c5", "black pawn");

    await server.kill();
    await page.locator(".offline").waitFor();
    const again = await serve({ games: server.games, port: server.port });
    await see(page, "needs a new link");
    const tab = await page.context().newPage();
    await tab.goto(again.url);
    await see(tab, "Ann · Bob", ".saved");
    await tab.close();
    await see(page, "Ann's turn");
    await typeMoves(page, "Nf3");

    await goHome(page);
    await page.getByRole("link", { name: "Carry on playing" }).click();
    await seePlace(page, "f3", "white knight");
    await goHome(page);
    await press(page, "Export");
    assert.match(await exported(page, "pgn"), /\[White "Ann"\].*1\. e4 c5 2\. Nf3/s);
    await press(page, "Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await page.locator(".saved").waitFor({ state: "detached" });
    assert.deepEqual(
      readdirSync(server.games).filter((name) => name.endsWith(".game")),
      [],
    );
  },
);

pageTest("a damaged saved game is named, and the others open", {}, async ({ page, server, serve, visit }) => {
  await newGame(page, "Mancala", ["Ann", "Bob"]);
  await typeMoves(page, "1");
  await server.kill();
  writeFileSync(join(server.games, "chess-1.game"), '{"format":"gamehouse-game","vers');
  const later = await visit((await serve({ games: server.games })).url);
  await see(later, "cannot be read", ".saved");
  await later.getByRole("link", { name: "Carry on playing" }).click();
  await see(later, "Bob's turn");
});

function blockedFolder() {
  const file = join(tempFolder(), "file");
  writeFileSync(file, "");
  return { games: join(file, "games") };
}

pageTest("a games folder that cannot be written is told of, and play goes on", blockedFolder, async ({ page }) => {
  await see(page, /cannot be saved/, ".banner");
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  await typeMoves(page, "b2");
  await see(page, /saved/, ".banner");
  await see(page, "Bob's turn");
});

function outsideEngines() {
  const dying = join(tempFolder(), "dying.sh");
  writeFileSync(
    dying,
    "while read word rest; do case $word in uci) echo uciok;; isready) echo readyok;; go) exit 1;; esac; done\n",
  );
  return { args: ["--engine", "name=Twin", "depth=1", "--engine", "name=Frail", "cmd=sh", `arg=${dying}`, "depth=1"] };
}

pageTest("outside engines play and analyse, and ours stands in for one that dies", outsideEngines, async ({ page }) => {
  await chooseGame(page, "Chess");
  await choose(page, "Who plays White", "Twin");
  await choose(page, "Who plays Black", "Frail");
  await begin(page);
  await see(page, /Frail/, ".banner");
  assert.equal(await page.locator(".move-list li").count(), 1);
  await press(page, "Use ours");
  await page.locator(".move-list li").nth(1).waitFor();

  await press(page, "More", "Analyse", "Start");
  await choose(page, "Which engine", "Frail");
  await see(page, /Frail/, ".problem");
  await choose(page, "Which engine", "Twin");
  await page.locator(".lines li").first().waitFor();
});
