import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { openPage, startBrowser, startServer } from "./launch.mjs";

let browser;
before(async () => {
  browser = await startBrowser();
});
after(() => browser.close());

/**
 * A test with a server and a page of its own. It also fails if a page throws, breaks the content security policy or
 * asks another origin for anything. `options` go to `startServer` and `openPage`, and may be a function that makes them.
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

    async function visit(url, options) {
      const page = await openPage(browser, "about:blank", options);
      t.after(() => page.context().close());
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      page.on(
        "request",
        (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
      );
      await page.goto(url);
      return page;
    }

    const server = await serve(given);
    await body({ page: await visit(server.url, given), server, serve, visit });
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
