// Starts the server and the browser, for the tests and the scripts. All traffic stays on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ENGINE = resolve(process.env.GAMEHOUSE_ENGINE ?? join(import.meta.dirname, "../../target/debug/engine"));

// A signal would otherwise end this process without the handlers that stop its servers.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A folder that is removed when the process ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gamehouse-"));
  process.setMaxListeners(0).on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function startServer({ args = [], games = tempFolder(), port = 0 } = {}) {
  const words = ["serve", "--json", "--no-open", "--port", `${port}`, "--games", games, ...args];
  const child = spawn(ENGINE, words, {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, GAMEHOUSE_CACHE: tempFolder() },
  });
  const exited = once(child, "exit");
  process.setMaxListeners(0).on("exit", () => child.kill("SIGKILL"));
  const failed = exited.then(([code]) => Promise.reject(new Error(`the server ended with code ${code}`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  const { url } = JSON.parse(line);

  async function kill() {
    child.kill("SIGKILL");
    await exited;
  }
  return { url, games, port: Number(new URL(url).port), pid: child.pid, kill };
}

export function startBrowser() {
  const find = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  const executablePath = execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim();
  // The last flag leaves the browser no name to look up, and so nowhere to go but loopback.
  const args = [
    "--disable-background-networking",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A blank page in a browser profile of its own. */
export async function newPage(browser, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(20_000);
  return context.newPage();
}

/** Opens a server's link as a first visit would, but with some of the page's settings chosen. */
export async function enter(page, url, settings = {}) {
  // Storage belongs to an origin, and the icon is its lightest document.
  await page.goto(new URL("/icon.svg", url).href);
  await page.evaluate(
    (settings) => {
      localStorage.clear();
      localStorage.setItem("gamehouse.settings", JSON.stringify(settings));
    },
    { speed: 0, sound: false, ...settings },
  );
  await page.goto(url);
}

export async function openPage(browser, url, { device, settings } = {}) {
  const page = await newPage(browser, device);
  await enter(page, url, settings);
  return page;
}
