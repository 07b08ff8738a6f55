// Measures the page and its server. Name a release binary in GAMEHOUSE_ENGINE. It reads /proc, so it needs Linux.
// An argument keeps to the measures that have it in their names.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { chooseGame, newGame, place, press, seePlace } from "../tests/acts.mjs";
import { newPage, openPage, startBrowser, startServer } from "../tests/launch.mjs";

const STARTS = 7;
const CLICKS = 40;
const IDLE_SECONDS = 10;
const TABLES = 50;
const LOAD_SECONDS = 30;

function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted.at(-1).toFixed(0)} ms, of ${values.length}`;
}

/** The time that a process has run, threads that have ended included, in steps of 10 ms. */
function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

function megabytes(pid, field) {
  const [, kilobytes] = readFileSync(`/proc/${pid}/status`, "utf8").match(new RegExp(`${field}:\\s*(\\d+)`));
  return (kilobytes / 1024).toFixed(0);
}

/** From the command to the home page's boards being painted, in a browser that is already running. */
async function firstBoard(browser) {
  const [first, all] = [[], []];
  for (let run = 0; run < STARTS; run++) {
    const page = await newPage(browser);
    await page.addInitScript(notePaints);
    const began = Date.now();
    const server = await startServer();
    await page.goto(server.url, { waitUntil: "commit" });
    // The page notes the times, since asking it takes long on a slow machine.
    const painted = await page.evaluate(() => globalThis.painted);
    first.push(painted.first - began);
    all.push(painted.all - began);
    await page.context().close();
    await server.kill();
  }
  return `${spread(first)}; all boards: ${spread(all)}`;
}

/** Runs in the page. A task that is queued from a frame runs once that frame is painted. */
function notePaints() {
  const paintOf = (isThere) =>
    new Promise((done) => {
      const look = () => (isThere() ? setTimeout(() => done(Date.now())) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    });
  const hasOne = () => document.querySelector(".games svg");
  const hasAll = () => hasOne() && !document.querySelector(".games .picture:empty");
  globalThis.painted = Promise.all([paintOf(hasOne), paintOf(hasAll)]).then(([first, all]) => ({ first, all }));
}

async function gzippedSize(_page, server) {
  const paths = ["/", "/app.js", "/app.css", "/icon.svg"];
  const bodies = await Promise.all(paths.map(async (path) => (await fetch(new URL(path, server.url))).arrayBuffer()));
  return `${(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000).toFixed(1)} KB`;
}

/** In the page: the time from the next press until the frame that shows the server's answer to it has been made. */
function timeNextPress(id) {
  window.timed = new Promise((resolve) => {
    function watch({ timeStamp }) {
      const isShown = document.querySelector(`[data-place="${id}"][aria-label*="selected"]`);
      if (isShown) setTimeout(() => resolve(performance.now() - timeStamp));
      else requestAnimationFrame(() => watch({ timeStamp }));
    }
    addEventListener("pointerup", watch, { once: true, capture: true });
  });
}

/** In the page: notes for each click the browser's own time until its frame was on the screen, in steps of 8 ms. */
function noteInteractions() {
  window.interactions = new Map();
  const note = ({ interactionId: id, duration }) =>
    id && window.interactions.set(id, Math.max(duration, window.interactions.get(id) ?? 0));
  new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "event", durationThreshold: 16 });
}

/** Picks up one knight and then the other, while the engine analyses the position. */
async function clickToDraw(page) {
  await chooseGame(page, "Chess");
  await press(page, "Analyse");
  await page.locator(".lines li").first().waitFor();
  await page.evaluate(noteInteractions);
  const times = [];
  for (let click = 0; click < CLICKS; click++) {
    if (await page.getByRole("button", { name: "Deeper" }).isVisible()) await press(page, "Deeper");
    const id = click % 2 === 0 ? "g1" : "b1";
    await page.evaluate(timeNextPress, id);
    await place(page, id).click();
    times.push(await page.evaluate(() => window.timed));
  }
  await sleep(500);
  // The browser tells of none that took under 16 ms.
  const shown = await page.evaluate(() => [...window.interactions.values()]);
  while (shown.length < CLICKS) shown.push(16);
  return `${spread(times)}; from the press to the screen: ${spread(shown)}`;
}

/** With a game open that waits for a person. */
async function idleCpu(page, server) {
  await newGame(page, "Chess");
  await seePlace(page, "e2", "can move");
  await sleep(2000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const pageMs = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = [cpuMs(server.pid), await pageMs()];
  await sleep(IDLE_SECONDS * 1000);
  const used = [cpuMs(server.pid) - before[0], (await pageMs()) - before[1]];
  return `server ${used[0].toFixed(1)} ms and page ${used[1].toFixed(1)} ms in ${IDLE_SECONDS} s`;
}

/** In the page: a socket for each table, where computers play game after game of all kinds. */
async function openTables({ token, count }) {
  window.plies = Array(count).fill(0);
  for (let index = 0; index < count; index++) {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    await new Promise((resolve) => socket.addEventListener("open", resolve));
    let waiter;
    const ask = (type, fields) =>
      new Promise((resolve, reject) => {
        waiter = { resolve, reject };
        socket.send(JSON.stringify({ id: 1, type, ...fields }));
      });
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "reply") waiter.resolve(message.value);
      if (message.type === "error") waiter.reject(new Error(message.error));
      if (message.type !== "table") return;
      window.plies[index] += message.events.filter(({ kind }) => kind === "ply").length;
      if (message.events.length > 0 && message.table.awaiting === "nothing") void begin();
    };
    const { games } = await ask("hello", { token });
    const { name, view } = games[index % games.length];
    async function begin() {
      const seats = view.players.map(() => ({ kind: "level", level: 5 }));
      await ask("join", { ...(await ask("create", { spot: { game: name }, seats })), pace: 600 });
    }
    await begin();
  }
}

async function memoryWithManyGames(page, server) {
  const readings = [megabytes(server.pid, "VmRSS")];
  const token = new URLSearchParams(new URL(server.url).hash.slice(1)).get("token");
  await page.evaluate(openTables, { token, count: TABLES });
  for (let third = 0; third < 3; third++) {
    await sleep((LOAD_SECONDS * 1000) / 3);
    readings.push(megabytes(server.pid, "VmRSS"));
  }
  const plies = await page.evaluate(() => window.plies);
  const played = `${plies.reduce((a, b) => a + b)} plies, at least ${Math.min(...plies)} at each table`;
  return `${readings.join(", ")} MB every ${LOAD_SECONDS / 3} s, peak ${megabytes(server.pid, "VmHWM")} MB; ${played}`;
}

const MEASURES = {
  "gzipped size": gzippedSize,
  "click to draw while an engine thinks": clickToDraw,
  "idle CPU": idleCpu,
  [`memory with ${TABLES} games`]: memoryWithManyGames,
};

const isWanted = (name) => name.includes(process.argv[2] ?? "");
const browser = await startBrowser();
try {
  if (isWanted("first board")) console.log(`first board after the command: ${await firstBoard(browser)}`);
  for (const [name, measure] of Object.entries(MEASURES).filter(([name]) => isWanted(name))) {
    const server = await startServer();
    const page = await openPage(browser, server.url, { settings: { speed: 1 } });
    console.log(`${name}: ${await measure(page, server)}`);
    await page.context().close();
    await server.kill();
  }
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
await browser.close();
// A measure that failed has left its server, which ends with this process.
process.exit();
