// One table of scenarios gives the same results through WebMCP, HTTP and MCP.
import { mcpClient } from "../support/clients.js";
import { expect, test } from "../support/fixtures.js";
import { Planner } from "../support/planner.js";
import { ADA, Server } from "../support/server.js";
import { LAUNCH_DAYS, LAUNCH_PLAN } from "../support/tools.js";

const DRAFT = { title: "Café webinar", copy: { linkedin: "Long", x: "Short" }, labels: ["Events"], notes: null };
const refused = (code, field) => ({ ok: false, isError: true, error: { code, ...(field && { field }) } });
const warned = (...codes) => ({ ok: true, warnings: codes.map((code) => ({ code })) });
const gave = (data) => ({ ok: true, data });
const planWith = (item) => ({ ...LAUNCH_PLAN, posts: LAUNCH_PLAN.posts.with(3, { ...LAUNCH_PLAN.posts[3], ...item }) });
const newYork = (date, time) => ({ id: "DRAFT", date, time, timezone: "America/New_York" });

/** Tool, input and what the result holds. "DRAFT" stands for the id of the first post. */
const SCENARIOS = [
  ["create_post", DRAFT, gave({ post: { status: "draft", revision: 1, length: { x: { used: 5, limit: 280 } } } })],
  ["create_post", DRAFT, warned("duplicate")],
  ["create_post", { copy: {} }, refused("invalid_input", "title")],
  ["create_post", { title: 7, copy: {} }, refused("invalid_input", "title")],
  ["create_post", { ...DRAFT, date: "2027-01-19" }, refused("invalid_input", "date")],
  ["create_post", { title: "A", copy: { instagram: "B" } }, refused("invalid_input", "copy.instagram")],
  ["create_post", { title: "t".repeat(201), copy: {} }, refused("too_large", "title")],
  ["list_posts", { query: "CAFE web" }, gave({ total: 1, posts: [{ title: DRAFT.title, schedule: null }] })],
  ["list_posts", { query: "webinar podcast" }, warned("no_match")],
  ["list_posts", { status: "published" }, refused("invalid_input", "status")],
  ["get_post", { id: "DRAFT" }, gave({ post: { copy: DRAFT.copy, labels: ["Events"], notes: "" } })],
  ["get_post", { id: "0000000000" }, refused("not_found")],
  ["schedule_post", { id: "DRAFT", date: "2027-02-30" }, refused("invalid_input", "date")],
  ["schedule_post", { id: "DRAFT", date: "2026-01-19" }, refused("in_the_past", "date")],
  ["schedule_post", newYork("2027-03-14", "02:30"), refused("no_such_time", "time")],
  ["schedule_post", newYork("2027-11-07", "01:30"), warned("ambiguous_time")],
  ["schedule_post", newYork("2027-03-16", "09:30"), gave({ previous: { utc: "2027-11-07T05:30:00Z" } })],
  ["schedule_post", { id: "DRAFT", date: "2027-03-30" }, gave({ post: { schedule: { time: "14:30" } } })],
  ["schedule_post", { id: "DRAFT", date: "2027-03-30" }, warned("unchanged")],
  ["update_post", { id: "DRAFT", revision: 1, copy: { x: "x".repeat(281) } }, warned("over_limit")],
  ["update_post", { id: "DRAFT", revision: 1, copy: { x: "Stale" } }, { error: { code: "conflict", current: { copy: { x: "x".repeat(281) } } } }],
  ["list_posts", { needs: "shortening" }, gave({ posts: [{ needs: ["shortening"] }] })],
  ["unschedule_post", { id: "DRAFT" }, gave({ post: { status: "draft" }, previous: { date: "2027-03-30" } })],
  ["plan_posts", planWith({ date: "2026-01-19" }), refused("in_the_past", "posts[3].date")],
  ["plan_posts", planWith({ time: "25:00" }), refused("invalid_input", "posts[3].time")],
  ["list_posts", {}, gave({ total: 1 })],
  ["plan_posts", LAUNCH_PLAN, gave({ posts: LAUNCH_DAYS.map((date) => ({ schedule: { date, time: "09:30" } })) })],
  ["plan_posts", LAUNCH_PLAN, warned("duplicate")],
  ["plan_posts", planWith({ title: "Another" }), refused("no_free_slot")],
  ["schedule_post", { id: "DRAFT", date: "2027-01-19", time: "09:30" }, warned("same_time", "over_limit")],
  ["delete_post", { id: "DRAFT" }, gave({ post: { title: DRAFT.title } })],
  ["delete_post", { id: "DRAFT" }, warned("unchanged")],
  ["get_post", { id: "DRAFT" }, refused("not_found")],
  ["list_posts", { label: "LAUNCH" }, gave({ total: 5 })],
];

/** The results, without what differs from one server to the next: ids, addresses and the minute. */
async function play(call, server) {
  const [results, ids] = [[], new Set()];
  for (const [tool, input, expected] of SCENARIOS) {
    const result = await call(tool, input.id === "DRAFT" ? { ...input, id: results[0].data.post.id } : input);
    expect(result, `${tool} ${JSON.stringify(input).slice(0, 120)}`).toMatchObject(expected);
    for (const post of result.data?.posts ?? [result.data?.post ?? []].flat()) ids.add(post.id);
    results.push(result);
  }
  const text = JSON.stringify(results).replaceAll(server.url, "").replaceAll(/2027-01-12 08:\d\d/g, "now");
  const anonymous = [...ids].reduce((all, id, index) => all.replaceAll(id, `post ${index}`), text);
  return JSON.parse(anonymous.replaceAll(/edited by [^.]+/g, "edited"));
}

const CHANNELS = {
  http: (server) => play((tool, input) => server.call(tool, input), server),

  async mcp(server) {
    const { client, call } = await mcpClient(server.url, server.token);
    return play(call, server).finally(() => client.close());
  },

  async webmcp(server, page) {
    const planner = new Planner(page, server);
    await planner.signIn(ADA);
    await planner.open();
    let hasAsked = false;
    return play(async (tool, input) => {
      const result = planner.call(tool, input);
      if (tool === "delete_post" && !hasAsked) {
        hasAsked = true;
        await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
      }
      return result;
    }, server);
  },
};

test("the three channels agree", async ({ page }) => {
  const results = {};
  for (const [name, channel] of Object.entries(CHANNELS)) {
    const server = new Server();
    try {
      await server.startTeam();
      results[name] = await test.step(name, () => channel(server, page));
    } finally {
      await server.remove();
    }
  }
  expect(results.mcp).toEqual(results.http);
  expect(results.webmcp).toEqual(results.http);
});
