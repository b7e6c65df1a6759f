// What the browser downloads.
import { expect, test } from "../support/fixtures.js";
import { installStopwatch } from "../support/stopwatch.js";
import { TOOLS, WEBINAR, deferred } from "../support/tools.js";

/** Code and styles until the calendar is ready, in bytes over the wire. See docs/performance.md. */
const BUDGET = 630_000;
/** The parts of the code that are not in the first module. */
const LAZY = (url) => url.pathname.endsWith(".wasm") && !url.pathname.endsWith("/postboard.wasm");

async function bytesUntilReady({ page, server }) {
  await page.goto(server.url);
  return (await page.evaluate(() => window.ready)).bytes;
}

test.describe("code and styles until the posts are painted, the tools registered and a card can be dragged", () => {
  test.beforeEach(async ({ planner, page }) => {
    await planner.seed({ ...WEBINAR, date: "2027-01-20" });
    await page.addInitScript(installStopwatch, TOOLS.length);
  });

  test("keep to their budget", async ({ planner }) => {
    const bytes = await bytesUntilReady(planner);
    expect(bytes).toBeGreaterThan(100_000);
    expect(bytes).toBeLessThanOrEqual(BUDGET);
  });

  test("are not downloaded on a second visit", async ({ planner, page }) => {
    const downloads = () =>
      page.evaluate(() => performance.getEntriesByType("resource").filter((file) => file.name.includes("/assets/") && file.transferSize > 0).map(({ name }) => name));
    await bytesUntilReady(planner);
    const first = await downloads();
    expect(first).not.toEqual([]);
    await bytesUntilReady(planner);
    expect((await downloads()).filter((name) => first.includes(name))).toEqual([]);
  });
});

test("code that fails to load is tried until it comes", async ({ planner, page, problems }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" });
  const refused = new Set();
  await page.route(LAZY, (route) => {
    const url = route.request().url();
    if (refused.has(url)) return route.continue();
    refused.add(url);
    return route.abort();
  });
  await page.goto(planner.server.url);
  await planner.card(id).click();
  await expect(planner.field("Title")).toHaveValue(WEBINAR.title);
  expect(refused.size).toBeGreaterThan(0);
  // The generated loader leaves a module's own failure unhandled when one that it needs has failed first.
  expect(problems.splice(0).filter((problem) => problem !== "Failed to fetch")).toEqual([]);
});

test("the tools and dragging wait for no lazy code", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" });
  // Never answered.
  await page.route(LAZY, () => {});
  await page.goto(server.url);
  await planner.drag(planner.card(id), planner.day("2027-01-23"));
  await expect(planner.card(id, planner.day("2027-01-23"))).toBeVisible();
  await expect.poll(() => planner.toolNames()).toEqual(TOOLS);
});

test("a dialog whose code is late says so, keeps keys from the calendar, and can be left", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" });
  const released = deferred();
  await page.route(LAZY, (route) => released.promise.then(() => route.continue()));
  await page.goto(`${server.url}/month/2027-01`);
  await planner.card(id).getByRole("link").press("n");
  await expect(page.getByRole("dialog", { name: "Loading" })).toBeVisible();
  await page.keyboard.type("just a text");
  await page.keyboard.press("Backspace");
  await expect(page).toHaveURL(/\/post\//);
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(`${server.url}/month/2027-01`);

  await page.keyboard.press("?");
  released.resolve();
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Keyboard shortcuts");
  await page.keyboard.press("Escape");
  await expect(planner.card(id).getByRole("link")).toBeFocused();
});

test("code that does not come is reported, with a way on", async ({ planner, page, server, problems }) => {
  await page.route(LAZY, (route) => route.abort());
  await page.goto(`${server.url}/trash`);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await page.unroute(LAZY);
  await planner.open("/trash");
  await expect(page.getByRole("dialog")).toHaveAccessibleName("Trash");
  expect(problems.splice(0).filter((problem) => problem !== "Failed to fetch")).toEqual([]);
});
