// The set-up that the operator's page gives, with a real proxy and TLS.
import { readFile } from "node:fs/promises";
import { mcpClient } from "../support/clients.js";
import { expect, test as base } from "../support/fixtures.js";
import { Planner } from "../support/planner.js";
import { picture } from "../support/posts.js";
import { startProxy } from "../support/proxy.js";
import { ADA } from "../support/server.js";
import { LAUNCH_PLAN } from "../support/tools.js";

const test = base.extend({
  nginx: async ({ server }, use, { outputDir }) => {
    const proxy = await startProxy(server, outputDir);
    await use(proxy);
    await proxy.stop();
  },
});
test.use({ ignoreHTTPSErrors: true });

test("behind the proxy: sign-in, WebMCP, MCP, live updates and a large upload", async ({ page, context, server, nginx }) => {
  const planner = new Planner(page, server);
  const shell = await page.goto(server.url);
  expect(shell.headers()["strict-transport-security"]).toBe("max-age=31536000");
  await planner.signInByForm(ADA);
  await expect(planner.agentButton).toContainText("8 tools");
  expect(await context.cookies()).toContainEqual(expect.objectContaining({ name: "__Host-postboard", secure: true }));

  const { client, call } = await mcpClient(server.url, server.token, nginx.fetch);
  const [{ id, url, schedule }] = (await call("plan_posts", LAUNCH_PLAN)).data.posts;
  expect(url).toBe(`${server.url}/post/${id}`);
  await expect(planner.card(id, planner.day(schedule.date))).toBeVisible();
  await call("schedule_post", { id, date: "2027-01-26" });
  await expect(planner.card(id, planner.day("2027-01-26"))).toBeVisible();
  await planner.call("schedule_post", { id, date: "2027-01-27" });
  expect((await call("get_post", { id })).data.post.schedule.date).toBe("2027-01-27");
  await client.close();

  const file = await picture(page, "teal");
  await planner.card(id).click();
  await planner.editor.getByLabel("Add image").setInputFiles({ ...file, buffer: Buffer.concat([file.buffer], 9_000_000) });
  await expect(planner.field("Alt text")).toBeVisible();
});

test("behind the proxy, a forged address buys no more guesses", async ({ server, nginx }) => {
  const statuses = [];
  for (let guess = 0; guess < 11; guess++) {
    const body = JSON.stringify({ email: ADA.email, password: `wrong ${guess}` });
    const headers = { "x-forwarded-for": `192.0.2.${guess}` };
    statuses.push((await nginx.fetch(`${server.url}/api/session`, { method: "POST", headers, body })).status);
  }
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
});

test("a secret address stays out of the proxy's error log while the server is down", async ({ nginx, server }, { outputDir }) => {
  await server.kill();
  for (const path of ["/feed/pb_secret.ics", "/files/pb_secret/1", "/callback/x?code=pb_secret", "/api/deliveries/1/report/pb_secret", "/healthz"]) expect((await nginx.fetch(server.url + path)).status).toBe(502);
  const log = await readFile(`${outputDir}/error.log`, "utf8");
  expect(log).toContain("/healthz");
  expect(log).not.toContain("pb_secret");
});
