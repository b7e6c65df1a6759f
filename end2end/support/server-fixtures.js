// A server for each test, whatever the browser.
import { test as base } from "@playwright/test";
import { Server } from "./server.js";

export const test = base.extend({
  /** Not started, and without users. */
  newServer: async ({}, use) => {
    const server = new Server();
    await use(server);
    await server.remove();
  },

  server: async ({ newServer: server }, use) => {
    await server.startTeam();
    await use(server);
  },
});
