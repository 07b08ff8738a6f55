import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { see } from "./acts.mjs";
import { assertAccessible, pageTest } from "./harness.mjs";
import { ENGINE, tempFolder } from "./launch.mjs";

let writeTheRest;

/** A tuning's record that still lacks its last two rounds. */
function withTuning() {
  const [params, file] = ["params.txt", "tuning.jsonl"].map((name) => join(tempFolder(), name));
  writeFileSync(params, "Level, int, 1, 0, 10, 2, 0.1\nMultiPV, int, 2, 1, 5, 1, 0.1\n");
  const flags = ["--game", "tictactoe", "--each", "nodes=100", "--rounds", "12", "--seed", "1"];
  execFileSync(ENGINE, ["tune", "--params", params, "--out", file, ...flags], { stdio: "pipe" });
  const lines = readFileSync(file, "utf8").split(/(?<=\n)/);
  writeFileSync(file, lines.slice(0, -2).join(""));
  writeTheRest = () => appendFileSync(file, lines.slice(-2).join(""));
  return { args: [file] };
}

pageTest("a tuning is watched as it grows, with a path for each parameter", withTuning, async ({ page }) => {
  await see(page, "10 of 12 rounds");
  assert.equal(await page.locator(".path polyline").count(), 2);
  assert.match(await page.getByRole("textbox").inputValue(), /^option\.Level=\d+ option\.MultiPV=\d$/);
  writeTheRest();
  await see(page, "12 of 12 rounds");
  await assertAccessible(page);
});
