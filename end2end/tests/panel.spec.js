// The Agent connection panel tells the truth in every kind of browser.
import { fileURLToPath } from "node:url";
import { LAN_HOST, launchOptions } from "../support/browser.js";
import { expect, test } from "../support/fixtures.js";
import { Planner } from "../support/planner.js";
import { ADA } from "../support/server.js";
import { TOOLS, WEBINAR } from "../support/tools.js";

const POLYFILL = fileURLToPath(new URL("../node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js", import.meta.url));

const toolRows = (planner) => planner.panel.getByRole("list", { name: "Tools" }).getByRole("listitem");

async function expectPlannerWorks(planner) {
  await planner.page.getByRole("button", { name: "New post" }).click();
  await planner.field("Title").fill("Still works");
  await planner.expectSaved();
  expect((await planner.server.stored(planner.openId)).title).toBe("Still works");
}

const withoutWebmcp = test.extend({
  page: async ({ playwright }, use) => {
    const browser = await playwright.chromium.launch(launchOptions({ webmcp: false }));
    await use(await browser.newPage());
    await browser.close();
  },
});

test("with native WebMCP: each tool is ready, and calls are listed with their outcomes", async ({ planner }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  await expect(planner.agentButton).toHaveText("Agent · 8 tools");
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("8 of 8 tools ready");
  await expect(toolRows(planner)).toContainText(TOOLS.map(() => "ready"));

  await planner.call("list_posts", { query: "podcast" });
  await planner.call("get_post", { id });
  await planner.call("schedule_post", { id, date: "2026-01-19" });
  await planner.call("schedule_post", { id, date: "2027-01-19" });
  await expect(planner.panel.getByRole("list", { name: "Activity" }).getByRole("listitem")).toContainText([
    /Scheduled “Webinar.*Tue 19 Jan, 09:30.*schedule_post/,
    /Could not schedule a post.*is in the past/,
    /Read “Webinar/,
    /Searched “podcast”.*No posts found/,
  ]);

  await planner.panel.getByRole("button", { name: "Test connection" }).click();
  await expect(planner.panel).toContainText("It works. The browser lists 8 tools");
});

test("Try a tool shows what an agent would receive, and prompts can be copied", async ({ planner, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await planner.open();
  await planner.agentButton.click();
  const { panel } = planner;
  await panel.getByRole("button", { name: "Try a tool" }).click();
  await panel.getByRole("combobox", { name: "Tool" }).selectOption("plan_posts");
  await panel.getByRole("button", { name: /^Run/ }).click();
  const result = panel.getByRole("group", { name: "What an agent receives" });
  await expect(result).toContainText('"date": "2027-01-18"');
  await expect(planner.day("2027-01-18")).toContainText("A trial post");
  await panel.getByRole("textbox", { name: "Input" }).fill("{oops");
  await panel.getByRole("button", { name: /^Run/ }).click();
  await expect(result).toContainText('"code": "invalid_input"');

  await panel.getByText("Things to ask").click();
  await panel.getByRole("button", { name: "Copy this prompt" }).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Find my webinar draft/);
});

withoutWebmcp("with a polyfill: the tools are ready and work", async ({ planner, page }) => {
  await page.addInitScript({ path: POLYFILL });
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("8 of 8 tools ready");
  await page.evaluate(async (post) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "schedule_post");
    await document.modelContext.executeTool(tool, JSON.stringify({ id: post, date: "2027-01-19" }));
  }, id);
  await expect(planner.card(id, planner.day("2027-01-19"))).toBeVisible();
  await planner.panel.getByRole("button", { name: "Test connection" }).click();
  await expect(planner.panel).toContainText("It works.");

  await planner.signOut();
  await expect.poll(() => page.evaluate(async () => (await document.modelContext.getTools()).length)).toBe(0);
});

withoutWebmcp("with no WebMCP: it says how to get it, and the planner works", async ({ planner }) => {
  await planner.open();
  await expect(planner.agentButton).toHaveText("Agent · no WebMCP");
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("This browser has no WebMCP");
  await expect(planner.panel).toContainText("chrome://flags/#enable-webmcp-testing");
  await expect(toolRows(planner)).toContainText(TOOLS.map(() => "not registered"));
  await expectPlannerWorks(planner);
});

test("on a plain-HTTP LAN name: still signed in after a reload, and it says why there are no tools", async ({ page, server }) => {
  const planner = new Planner(page, server);
  await page.goto(server.url.replace("127.0.0.1", LAN_HOST));
  await planner.signInByForm(ADA);
  await expect(planner.agentButton).toBeVisible();
  await page.reload();
  await expect(planner.agentButton).toHaveText("Agent · not secure");
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("only over HTTPS or on localhost");
  const cookie = { domain: LAN_HOST, httpOnly: true, sameSite: "Lax" };
  expect(await page.context().cookies()).toMatchObject([cookie, cookie]);
  await expectPlannerWorks(planner);
});

test("when a policy refuses registration: each tool shows why", async ({ planner, page }) => {
  await page.route("**/month/*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "permissions-policy": "tools=()" } });
  });
  await planner.open("/month/2027-01");
  await expect(planner.agentButton).toHaveText("Agent · failed");
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("0 of 8 tools ready");
  await expect(toolRows(planner)).toContainText(TOOLS.map(() => /failed.*policy/i));
  await expectPlannerWorks(planner);
});

test("when one name is taken: that tool alone fails, and Retry mends it", async ({ planner, page }) => {
  await page.addInitScript(() => {
    window.squatter = new AbortController();
    const tool = { name: "get_post", description: "Somebody else's.", execute: () => "" };
    document.modelContext.registerTool(tool, { signal: window.squatter.signal });
  });
  await planner.open();
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("7 of 8 tools ready");
  await expect(toolRows(planner).filter({ hasText: "failed" })).toContainText(["get_post"]);
  await page.evaluate(() => window.squatter.abort());
  await planner.panel.getByRole("button", { name: "Retry" }).click();
  await expect(planner.panel).toContainText("8 of 8 tools ready");
});
