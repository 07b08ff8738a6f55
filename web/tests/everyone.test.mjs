// Phones, keyboards, screen readers, and text that is not to be trusted.

import assert from "node:assert/strict";
import { begin, button, chooseGame, goHome, newGame, paste, place, press, see, seePlace, typeMoves } from "./acts.mjs";
import { assertAccessible, pageTest } from "./harness.mjs";
import { DESKTOP, PHONE } from "./launch.mjs";

pageTest("axe finds nothing serious, in light and dark", { device: DESKTOP }, async ({ page }) => {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}] .games`).waitFor();
    await assertAccessible(page);
    await chooseGame(page, "Backgammon");
    await page.getByText("House rules").click();
    await assertAccessible(page);
    await begin(page, ["Ann", "Bob"]);
    await press(page, "Roll");
    await assertAccessible(page);
    await press(page, "Settings");
    await assertAccessible(page);
    await press(page, "Close");
    await goHome(page);
  }
});

/** Presses Tab until the focus is on an element. */
async function tabTo(page, selector) {
  await page.locator(selector).first().waitFor();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
  }
  assert.fail(`Tab never reaches ${selector}`);
}

pageTest("a game is begun and played by the keyboard alone, and is narrated", {}, async ({ page }) => {
  for (const selector of ['a[href$="tictactoe"]', "button.primary"]) {
    await tabTo(page, selector);
    await page.keyboard.press("Enter");
  }
  await tabTo(page, ".board");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await see(page, "b2", ".move-list");
  await page.locator("[role=log][aria-live=polite] p").nth(1).waitFor();
});

/** In the page: what lies outside the window, or is too small for a finger. */
function misfits() {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((e) => [e, e.getBoundingClientRect()]);
  const outside = boxes(".board, [data-main], .toolbar").filter(([, box]) => box.bottom > innerHeight + 1);
  const small = boxes("button, .button").filter(([, box]) => Math.min(box.width, box.height) < 43.5);
  const tooWide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  return [...tooWide, ...[...outside, ...small].map(([element]) => element.className)];
}

pageTest("the board and its buttons fit a phone, upright and on its side", { device: PHONE }, async ({ page }) => {
  for (const title of ["Backgammon", "Chinese checkers", "Chess"]) {
    await goHome(page);
    await chooseGame(page, title);
    if (title === "Chinese checkers") await page.getByRole("radio", { name: "6" }).check();
    await begin(page);
    for (const size of [{ width: 640, height: 360 }, PHONE.viewport]) {
      await page.setViewportSize(size);
      assert.deepEqual(await page.evaluate(misfits), [], `${title} at ${size.width} pixels`);
    }
  }
  await place(page, "e2").tap();
  await place(page, "e4").tap();
  await seePlace(page, "e4", "white pawn");
});

pageTest("a guest takes a seat from a phone, and keeps it", { args: ["--lan=127.0.0.1"] }, async ({ page, visit }) => {
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  await press(page, "Invite phones");
  assert.ok((await page.locator(".qr path").getAttribute("d")).length > 1000);
  const link = await page.locator(".link").innerText();
  assert.equal(new URL(link).hostname, "127.0.0.1");
  await press(page, "Close");

  const phone = await visit(link, { device: PHONE });
  await phone.getByRole("link", { name: "Ann · Bob" }).click();
  await press(phone, "Sit as Bob");
  await see(page, "on a phone");
  await typeMoves(page, "b2");
  await see(page, "Bob's turn");
  assert.equal(await page.locator("[data-next]").count(), 0);
  await phone.reload();
  await see(phone, "Your turn");
  assert.equal(await button(phone, "Undo").count(), 0);
  await place(phone, "a1").tap();
  await see(page, "a1", ".move-list");

  await press(page, "More", "Free the seat of Bob");
  await button(phone, "Sit as Bob").waitFor();
});

pageTest("a link without its token shows no games", {}, async ({ server, visit }) => {
  const stranger = await visit(new URL(server.url).origin);
  await see(stranger, "needs a new link");
  assert.equal(await stranger.locator(".games").count(), 0);
});

pageTest("names and comments stay text", {}, async ({ page }) => {
  const hostile = "<img src=x onerror=a()>";
  async function assertIsText(within) {
    await see(page, hostile, within);
    assert.equal(await page.locator("img").count(), 0);
  }
  await newGame(page, "Chess", [hostile, "Bob"]);
  await assertIsText(".player");
  await typeMoves(page, "e4");
  await press(page, "More", "Resign", "Resign");
  await assertIsText(".outcome");
  await goHome(page);
  await assertIsText(".saved");
  await paste(page, `[White "${hostile}"]\n[Black "Bob"]\n\n1. e4 {${hostile}} *`);
  await assertIsText("h1");
  await assertIsText(".comment");
});

/** Renames a game in all that passes between page and server, so that the page has never heard of it. */
function rename(socket, known, unknown) {
  const server = socket.connectToServer();
  socket.onMessage((text) => server.send(text.replaceAll(`"${unknown}"`, `"${known}"`)));
  server.onMessage((text) => socket.send(text.replaceAll(`"${known}"`, `"${unknown}"`)));
}

pageTest("a game that the page does not know is listed and played", { device: DESKTOP }, async ({ page }) => {
  await page.locator(".games").waitFor();
  await page.routeWebSocket(/socket/, (socket) => rename(socket, "tictactoe", "three-men"));
  await page.reload();
  await newGame(page, "Three men", ["Ann", "Bob"]);
  await place(page, "b2").click();
  await see(page, "Bob's turn");
});

/** In the page: as when a phone sleeps or wakes. */
function setHidden(isHidden) {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

pageTest("the page reconnects after a cut, and when a phone wakes", { device: DESKTOP }, async ({ page }) => {
  await page.locator(".games").waitFor();
  const sockets = [];
  await page.routeWebSocket(/socket/, (socket) => {
    socket.connectToServer();
    sockets.push(socket);
  });
  await page.reload();
  await newGame(page, "Tic-tac-toe", ["Ann", "Bob"]);
  async function playOnSocket(count, move) {
    while (sockets.length < count) await page.waitForTimeout(50);
    await page.locator("[data-next]").first().waitFor();
    await typeMoves(page, move);
  }
  await sockets[0].close();
  await playOnSocket(2, "b2");

  await page.evaluate(setHidden, true);
  await sockets[1].close();
  await page.waitForTimeout(600);
  assert.equal(sockets.length, 2);
  await page.evaluate(setHidden, false);
  await playOnSocket(3, "a1");

  // A socket that has died in its sleep takes messages and answers none.
  sockets[2].onMessage(() => {});
  await page.evaluate(setHidden, false);
  await playOnSocket(4, "c3");
  assert.match(await page.locator(".move-list").innerText(), /b2\s+a1\s+2\s+c3/);
});
