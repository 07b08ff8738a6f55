import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { enter, newPage, startBrowser, startServer } from "./launch.mjs";

let browser;
/** Most tests take turns in one tab, since a new one costs more than many a test. Each server is a new origin. */
let sharedPage;
before(async () => {
  browser = await startBrowser();
});
after(() => browser.close());

/**
 * A test with a server of its own. It also fails if a page throws, breaks the content security policy or
 * asks another origin for anything. `options` are those of `startServer`, the page's `settings`, and a `device` for a test
 * that needs a tab of its own. They may be a function that makes them.
 */
export function pageTest(name, options, body) {
  test(name, { timeout: 120_000 }, async (t) => {
    const given = typeof options === "function" ? options() : options;
    const faults = [];

    async function serve(options) {
      const server = await startServer(options);
      t.after(() => server.kill());
      return server;
    }

    async function watch(page, url, settings) {
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      page.on(
        "request",
        (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
      );
      t.after(() => {
        for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event);
      });
      await enter(page, url, settings);
      return page;
    }

    async function visit(url, { device, settings } = {}) {
      const page = await newPage(browser, device);
      t.after(() => page.context().close());
      return watch(page, url, settings);
    }

    const server = await serve(given);
    if (!given.device) sharedPage ??= await newPage(browser);
    const page = await (given.device ? visit(server.url, given) : watch(sharedPage, server.url, given.settings));
    await body({ page, server, serve, visit });
    assert.deepEqual(faults, []);
  });
}

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
