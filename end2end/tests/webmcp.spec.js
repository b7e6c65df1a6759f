// The tools in the page, through Chromium's own WebMCP.
import { expect, test } from "../support/fixtures.js";
import { ADA } from "../support/server.js";
import { TOOLS, WEBINAR, deferred, startCall } from "../support/tools.js";

test("find my webinar draft and schedule it for next Tuesday at 9:30", async ({ planner, page, server }) => {
  await planner.seed(WEBINAR, { title: "Hiring", linkedin: "We are hiring." });
  await planner.open();

  const found = await planner.call("list_posts", { query: "webinar", status: "draft" });
  expect(found).toMatchObject({ ok: true, timezone: "Europe/Berlin", data: { total: 1 } });
  expect(found.now).toMatch(/^Tue 2027-01-12 08:0\d$/);
  const { id } = found.data.posts[0];
  expect((await planner.call("get_post", { id })).data.post.copy).toEqual({ linkedin: WEBINAR.linkedin, x: WEBINAR.x });

  // Looked at in the same turn as the answer, so nothing has had time to catch up.
  const { result, day } = await page.evaluate(async (post) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "schedule_post");
    const json = await document.modelContext.executeTool(tool, { id: post, date: "2027-01-19", time: "9:30" });
    const card = document.querySelector(`[data-post="${post}"]`);
    return { result: JSON.parse(json), day: card.closest("[data-date]")?.dataset.date };
  }, id);
  expect(day).toBe("2027-01-19");
  expect(result.data).toMatchObject({ previous: null, post: { status: "scheduled", url: `${server.url}/post/${id}` } });
  expect(result.data.post.schedule).toEqual({
    date: "2027-01-19",
    time: "09:30",
    weekday: "Tuesday",
    timezone: "Europe/Berlin",
    utc: "2027-01-19T08:30:00Z",
  });

  await server.restart();
  await page.reload();
  await expect(planner.card(id, planner.day("2027-01-19"))).toContainText("09:30");
  await expect(planner.card(id, planner.tray)).toHaveCount(0);
});

test("the agent reads what a person has just typed, and the person what the agent wrote", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("button", { name: "New post" }).click();
  await planner.field("Title").fill("Typed by hand");
  await planner.field("X").fill("Q&A <live> isn't far");
  const listed = await planner.call("list_posts", { query: "live" });
  expect(listed.data.posts).toMatchObject([{ id: planner.openId, title: "Typed by hand" }]);
  await planner.field("LinkedIn").fill("Not saved yet");
  const read = await planner.call("get_post", { id: planner.openId });
  expect(read.data.post.copy).toEqual({ linkedin: "Not saved yet", x: "Q&A <live> isn't far" });
  await page.keyboard.press("Escape");

  const made = await planner.call("create_post", { title: "By the agent", copy: { linkedin: "One\r\n\r\nTwo" }, notes: "Why" });
  await planner.card(made.data.post.id, planner.tray).click();
  await expect(planner.field("LinkedIn")).toHaveValue("One\n\nTwo");
  await expect(planner.field("Notes")).toHaveValue("Why");
});

test("there are tools only while signed in, and each once", async ({ join, server }) => {
  const planner = await join();
  await planner.page.goto(server.url);
  await expect(planner.page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  expect(await planner.toolNames()).toEqual([]);
  for (let round = 0; round < 2; round++) {
    await planner.signInByForm(ADA);
    await expect.poll(() => planner.toolNames()).toEqual(TOOLS);
    expect((await planner.call("list_posts")).ok).toBe(true);
    await planner.signOut();
    await expect.poll(() => planner.toolNames()).toEqual([]);
  }
});

test("the tools survive moving between routes, and Back from another page", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  await expect(planner.agentButton).toContainText("8 tools");
  await page.evaluate(() => {
    window.toolChanges = 0;
    document.modelContext.addEventListener("toolchange", () => window.toolChanges++);
  });
  await page.getByRole("link", { name: "Week", exact: true }).click();
  await planner.card(id).click();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Month", exact: true }).click();
  await expect(planner.day("2027-01-30")).toBeVisible();
  expect(await page.evaluate(() => window.toolChanges)).toBe(0);

  await page.goto(`${server.url}/healthz`);
  await server.call("schedule_post", { id, date: "2027-01-20" });
  await page.evaluate(() => history.back());
  // Playwright loses track of a page that comes out of the back/forward cache; a DevTools session does not.
  const session = await page.context().newCDPSession(page);
  const expression = `(async () => ({
    isSamePage: "toolChanges" in window,
    tools: (await document.modelContext.getTools()).map((tool) => tool.name).sort(),
    day: document.querySelector('[data-post="${id}"]')?.closest("[data-date]")?.dataset.date,
  }))()`;
  const look = () => session.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
  await expect
    .poll(() => look().then(({ result }) => result.value, String))
    .toEqual({ isSamePage: true, tools: TOOLS, day: "2027-01-20" });
});

test("input that is not even JSON gets its error as data", async ({ planner, page }) => {
  await planner.open();
  await expect(planner.agentButton).toContainText("8 tools");
  await startCall(page, "create_post", { title: "x".repeat(3_000_000), copy: {} });
  expect((await page.evaluate(() => window.pending)).error.code).toBe("too_large");
  await page.evaluate(async () => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "create_post");
    window.pending = document.modelContext.executeTool(tool, { title: "half \ud83d", copy: {} }).then(JSON.parse);
  });
  expect((await page.evaluate(() => window.pending)).error.code).toBe("invalid_input");
  expect((await planner.call("list_posts")).data.total).toBe(0);
});

test("a call cancelled before it is sent changes nothing", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const saving = deferred();
  await page.route("**/api/commands", (route) => saving.resolve(route), { times: 1 });
  await planner.field("X").fill("Typed first");
  await startCall(page, "schedule_post", { id, date: "2027-01-19" });
  const save = await saving.promise;
  await page.evaluate(() => window.cancel());
  await page.evaluate(() => window.pending);
  await page.keyboard.press("Escape");
  await planner.agentButton.click();
  await save.continue();

  await expect(planner.panel).toContainText("The call was cancelled. Nothing changed.");
  expect(await server.stored(id)).toMatchObject({ status: "draft", copy: { x: "Typed first" } });
});

test("a call cancelled after it was sent lands whole, and the calendar shows it", async ({ planner, page }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  await planner.agentButton.click();
  const sent = deferred();
  await page.route("**/api/commands", (route) => sent.resolve(route));
  await startCall(page, "schedule_post", { id, date: "2027-01-19" });
  const route = await sent.promise;
  const aborted = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/api/commands"));
  await page.evaluate(() => window.cancel());
  await aborted;
  await expect(planner.panel).toContainText("The change may have landed");

  await page.request.fetch(route.request());
  await expect(planner.card(id, planner.day("2027-01-19"))).toBeVisible();
});

test("after the sign-in expires, a call says so and the tools go, and they work again once the person is back", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  const schedule = () => planner.call("schedule_post", { id, date: "2027-02-16" });
  const asking = deferred();
  await page.route("**/api/session", (route) => asking.resolve(route), { times: 1 });
  await server.restart({ at: "2027-02-12T07:00:00Z" });
  const question = await asking.promise;
  expect(await schedule()).toEqual({ ok: false, isError: true, error: { code: "signed_out", message: expect.any(String) } });
  await question.continue();
  await expect.poll(() => planner.toolNames()).toEqual([]);
  expect((await server.stored(id)).status).toBe("draft");

  await planner.signInByForm(ADA);
  await expect(page.getByText("Your sign-in has expired")).toBeHidden();
  expect((await schedule()).ok).toBe(true);
});

test("a save that hangs holds up a tool only briefly", async ({ planner, page }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await page.route("**/api/commands", () => {});
  await planner.field("X").fill("On screen only");
  expect((await planner.call("get_post", { id })).data.post.copy.x).toBe("On screen only");
});

test("with the server stopped a tool is unavailable, and retrying is safe", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  await expect(planner.card(id)).toBeVisible();
  await server.kill();
  const create = () => planner.call("create_post", { title: "Once", copy: { x: "Once" } });
  const { error } = await create();
  expect(error.code).toBe("unavailable");
  expect(error.message).toMatch(/may have landed.*Retrying is safe/);
  expect((await planner.call("get_post", { id })).data.post.title).toBe(WEBINAR.title);
  await expect(page.getByText("Offline.")).toBeVisible();

  await server.start();
  const [first, second] = [await create(), await create()];
  expect(second.data.post.id).toBe(first.data.post.id);
  expect(second.warnings).toMatchObject([{ code: "duplicate" }]);
  await expect(page.getByText("Offline.")).toBeHidden();
  await expect(planner.tray.getByRole("link", { name: /^Once/ })).toHaveCount(1);
});
