// How long after its time a queued post reaches a receiver on loopback.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { median } from "./measure.js";
import { megabytes } from "./server.js";

const ACCOUNTS = 20;
const POSTS_EACH = 10;
/** How long the receiver takes to answer, and for the first account. */
const [USUAL_MS, SLOW_MS] = [200, 10_000];

/** Lateness in ms of a post by itself, and of 200 in one minute. The server's clock is left on that day. */
export async function lateness(server, cookie) {
  const arrivals = new Map();
  const receiver = createServer(async (request, response) => {
    const [at, body] = [Date.now(), await text(request)];
    const copy = body.match(/Timed \w+ \d+/)?.[0];
    if (copy) arrivals.set(copy, at);
    await pause(copy && request.url === "/0" ? SLOW_MS : USUAL_MS);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");

  const keys = Array.from({ length: ACCOUNTS }, (_, index) => {
    const key = server.run(["account", "add", "x", "--name", `Timed ${index}`]);
    server.run(["account", "connect", key, "--webhook", `http://127.0.0.1:${receiver.address().port}/${index}`]);
    return key;
  });
  const { connections } = (await (await fetch(`${server.url}/api/session`, { headers: { cookie } })).json()).signed_in.team.publishing;
  const queue = async (key, copy, time) => {
    const { id } = (await server.call("create_post", { title: "Timed", copy: { [key]: copy } })).data.post;
    await server.call("schedule_post", { id, date: "2027-01-25", time });
    const { content } = await (await fetch(`${server.url}/api/posts/${id}`, { headers: { cookie } })).json();
    // What the page says that it has seen.
    const material = createHash("sha256").update(`copy.${key}:${copy.length}:${copy}`).digest("hex").slice(0, 32);
    const op = { queue: { seen: { material, schedule: content.schedule, remotes: { [key]: connections[key].remote.id } } } };
    const body = JSON.stringify({ id: randomBytes(6).toString("hex"), action: { posts: [{ post: id, op }] } });
    const response = await fetch(`${server.url}/api/commands`, { method: "POST", headers: { cookie }, body });
    if (!response.ok) throw new Error(await response.text());
    return copy;
  };
  /** The server's clock is whole seconds off the system's, so its seconds begin when ours do. */
  const measure = async (copies, utc) => {
    await server.kill();
    await server.start({ at: new Date(Date.parse(utc) - 8_000).toISOString() });
    await pause(1_500 - (Date.now() % 1_000));
    const [second, session] = [Math.floor(Date.now() / 1_000), await fetch(`${server.url}/api/session`, { headers: { cookie } })];
    const due = Date.parse(utc) + (second - (await session.json()).signed_in.now) * 1_000;
    while (!copies.every((copy) => arrivals.has(copy))) {
      if (Date.now() > due + 60_000) throw new Error("Not every post left within its minute.");
      await pause(100);
    }
    return copies.map((copy) => arrivals.get(copy) - due);
  };

  const [lone, crowd] = [await queue(keys[1], "Timed alone 0", "09:00"), []];
  for (const key of keys) for (let index = 0; index < POSTS_EACH; index++) crowd.push(await queue(key, `Timed ${key} ${index}`, "09:10"));
  const [alone] = await measure([lone], "2027-01-25T08:00:00Z");
  const all = await measure(crowd, "2027-01-25T08:10:00Z");
  const others = all.slice(POSTS_EACH);
  await pause(SLOW_MS + 10_000);
  receiver.close();
  return {
    millis: {
      "one post": alone,
      "200 at once, the median": median(others),
      "200 at once, the last": Math.max(...others),
    },
    slowest: Math.max(...all),
    resting: megabytes(server),
  };
}
