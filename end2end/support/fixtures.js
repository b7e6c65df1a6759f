// Each test gets its own server. An error in any of its pages, a blocked resource included, fails it.
import { expect } from "@playwright/test";
import { Planner } from "./planner.js";
import { test as base } from "./server-fixtures.js";
import { ADA } from "./server.js";

function watch(context, problems) {
  context.on("weberror", (error) => problems.push(error.error().message));
  context.on("console", (message) => {
    if (/panicked|Content Security Policy/.test(message.text())) problems.push(message.text());
  });
}

export const test = base.extend({
  problems: [
    async ({ context }, use) => {
      const problems = [];
      watch(context, problems);
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],

  /** Ada's tab: signed in, and not yet opened. */
  planner: async ({ page, server }, use) => {
    const planner = new Planner(page, server);
    await planner.signIn(ADA);
    await use(planner);
  },

  /** Gives a new person an account and a signed-in browser of their own. */
  join: async ({ browser, server, problems }, use) => {
    const contexts = [];
    await use(async (person, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      watch(context, problems);
      const planner = new Planner(await context.newPage(), server);
      if (person) {
        server.addUser(person);
        await planner.signIn(person);
      }
      return planner;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
