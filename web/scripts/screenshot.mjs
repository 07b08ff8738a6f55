// Makes the README's picture, docs/board.png.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import UPNG from "upng-js";
import { openPage, startBrowser, startServer } from "../tests/launch.mjs";

const MOST_BYTES = 200_000;
const COLOURS = 256;
const path = join(import.meta.dirname, "../../docs/board.png");

/** A palette makes the file a third of the size. */
function withPalette(png) {
  const image = UPNG.decode(png);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, COLOURS));
}

const server = await startServer();
const browser = await startBrowser();
try {
  const device = { viewport: { width: 1280, height: 720 } };
  const page = await openPage(browser, server.url, { device, settings: { sound: true } });
  await page.locator(".games").waitFor();
  // Two of the boards fetch a few moves to show.
  await page.waitForTimeout(1000);
  const png = withPalette(await page.screenshot());
  if (png.length > MOST_BYTES) throw new Error(`the picture has ${png.length} bytes, which is over ${MOST_BYTES}`);
  writeFileSync(path, png);
  console.log(`${path}: ${png.length} bytes`);
} finally {
  await browser.close();
  await server.kill();
}
