// Each test gets its own server, and shares its worker's browser. A page that ends up broken fails it.
import { writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test as base } from "../../support/server-fixtures.js";
import { ADA } from "../../support/server.js";
import { startEngine } from "./browsers.js";
import { Tab } from "./tab.js";

export const test = base.extend({
  engine: ["firefox", { option: true, scope: "worker" }],
  systemLocale: ["en_GB.UTF-8", { option: true, scope: "worker" }],

  driver: [
    async ({ engine, systemLocale }, use) => {
      const { driver, stop } = await startEngine(engine, systemLocale);
      await use(driver);
      await stop();
    },
    { scope: "worker", timeout: 90_000 },
  ],

  /** Not signed in. */
  visitor: async ({ driver, newServer: server }, use, info) => {
    const tab = new Tab(driver, server);
    await tab.resize(1440, 900);
    await use(tab);
    if (info.status !== info.expectedStatus) writeFileSync(info.outputPath("failed.png"), await driver.takeScreenshot(), "base64");
    const isBroken = await driver.executeScript(() => document.getElementById("broken")?.open ?? false);
    // Cookies ignore the port, and a later server may get this one's.
    await driver.manage().deleteAllCookies();
    await driver.get("about:blank");
    expect(isBroken, "The page says that it has stopped").toBe(false);
  },

  /** Ada's tab: signed in, and not yet opened. */
  tab: async ({ server: _started, visitor: tab }, use) => {
    await tab.signIn(ADA);
    await use(tab);
  },

  /** Makes a post through the HTTP tools, and returns its id. */
  seed: async ({ server }, use) => {
    await use(async ({ title, copy = { x: "Hello" }, labels, date, time = "09:30" }) => {
      const { id } = (await server.call("create_post", { title, copy, labels })).data.post;
      if (date) expect(await server.call("schedule_post", { id, date, time })).toMatchObject({ ok: true });
      return id;
    });
  },
});

export { expect };
