// What a person does on the page.

import { readFile } from "node:fs/promises";

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function press(page, ...names) {
  for (const name of names) await button(page, name).first().click();
}

/** Waits until some text, or a pattern, is shown within an element. */
export function see(page, text, within = "main") {
  return page.locator(within).filter({ hasText: text }).first().waitFor();
}

export function place(page, id) {
  return page.locator(`[data-place="${id}"]`);
}

/** Waits until a screen reader would say this of a place. */
export function seePlace(page, id, words) {
  return page.locator(`[data-place="${id}"][aria-label*="${words}"]`).waitFor();
}

export async function tap(page, ...ids) {
  for (const id of ids) {
    await page.locator('.board[aria-busy="false"]:has(.live)').waitFor();
    await place(page, id).click();
  }
}

export async function type(page, text, label = "Type a move") {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

/** Types moves, waiting until each has been taken. */
export async function typeMoves(page, ...moves) {
  for (const move of moves) {
    await type(page, move);
    await page.waitForFunction(() => document.querySelector(".desk-rest .move-field input")?.value === "");
  }
}

export function choose(page, label, option) {
  return page.getByLabel(label, { exact: true }).selectOption({ label: option });
}

export function goHome(page) {
  return page.getByRole("link", { name: "All games" }).click();
}

/** From the home page to a game's set-up. */
export function chooseGame(page, title) {
  return page.locator(".games a", { has: page.getByRole("heading", { name: title, exact: true }) }).click();
}

/** Fills the seats with names for people and numbers for levels, and presses Play. */
export async function begin(page, seats = []) {
  for (const [index, seat] of seats.entries()) {
    const row = page.locator(".seat-row").nth(index);
    await row.getByLabel("Who plays").selectOption({ label: typeof seat === "number" ? "Computer" : "Person" });
    if (typeof seat === "number") await row.getByLabel("Level of").selectOption({ index: seat });
    else await row.getByLabel("Name of").fill(seat);
  }
  await press(page, "Play");
  await page.locator(".players").waitFor();
}

export async function newGame(page, title, seats) {
  await chooseGame(page, title);
  await begin(page, seats);
}

/** From the home page to whatever some text opens as. */
export async function paste(page, text, title) {
  await press(page, "Open a game or position");
  await page.getByLabel("Paste a position").fill(text);
  if (title) await choose(page, "Game", title);
  await press(page, "Open");
}

export async function playFrom(page, title, position, seats) {
  await paste(page, position, title);
  await press(page, "More", "Play from here");
  await page.locator(".seat-row").first().waitFor();
  await begin(page, seats);
}

/** The text of the file that a button of the export dialog gives. */
export async function exported(page, ending) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: `.${ending} file` }).click();
  return readFile(await (await download).path(), "utf8");
}

/** In the page: the middles of what could be clicked next, or "over". Nothing while there is nothing to do. */
function nextClicks() {
  if (document.querySelector(".outcome")) return "over";
  if (document.querySelector('.board[aria-busy="true"]')) return undefined;
  const selectors = ['[data-control="queen"]', "[data-main].primary", "[data-next]"];
  const found = selectors.map((selector) => [...document.querySelectorAll(selector)]).find((all) => all.length > 0);
  const boxes = found?.map((element) => element.getBoundingClientRect());
  return boxes?.map(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
}

/** Clicks legal choices, by a seeded generator, until the game is over. It returns the number of clicks. */
export async function playOut(page) {
  let seed = 1;
  for (let clicks = 0; ; clicks++) {
    const points = await (await page.waitForFunction(nextClicks, null, { polling: 20 })).jsonValue();
    if (points === "over") return clicks;
    seed = (seed * 48271) % 2147483647;
    await page.mouse.click(...points[seed % points.length]);
  }
}
