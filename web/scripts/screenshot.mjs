// Makes the README's picture, docs/board.png.

import { statSync } from "node:fs";
import { join } from "node:path";
import { openPage, startBrowser, startServer } from "../tests/launch.mjs";

const MOST_BYTES = 200_000;
const path = join(import.meta.dirname, "../../docs/board.png");

const server = await startServer();
const browser = await startBrowser();
try {
  const page = await openPage(browser, server.url, { device: { viewport: { width: 1180, height: 720 } } });
  await page.locator(".games").waitFor();
  // Two of the boards fetch a few moves to show.
  await page.waitForTimeout(1000);
  await page.screenshot({ path });
} finally {
  await browser.close();
  await server.kill();
}
const { size } = statSync(path);
if (size > MOST_BYTES) throw new Error(`${path} has ${size} bytes, which is over ${MOST_BYTES}`);
console.log(`${path}: ${size} bytes`);
