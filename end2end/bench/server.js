// What is waited for without a page: HTTP, MCP, streams and the command line.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { medianOf, timed } from "./measure.js";

const SECONDS = 3;

function inTemporaryFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), "postboard-bench-"));
  return Promise.resolve(use(folder)).finally(() => rmSync(folder, { recursive: true }));
}

/** Requests a second, from 8 clients. */
function wrk(url, scriptArguments = []) {
  const script = scriptArguments.length > 0 ? ["--script", join(import.meta.dirname, "load.lua")] : [];
  const output = execFileSync("wrk", ["-t1", "-c8", `-d${SECONDS}s`, ...script, url, "--", ...scriptArguments], { encoding: "utf8" });
  if (output.includes("Non-2xx")) throw new Error(output);
  return Number(output.match(/Requests\/sec:\s+([\d.]+)/)[1]);
}

/** One-row commits a second, with the product's durability and nothing else. */
const bareCommits = () =>
  inTemporaryFolder((folder) => {
    const commits = 3_000;
    const input = `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (n);\n${"INSERT INTO t VALUES (1);\n".repeat(commits)}`;
    return timed(() => execFileSync("sqlite3", [join(folder, "bare.db")], { input })).then((millis) => (commits * 1_000) / millis);
  });

export async function rates(server) {
  const ids = (await server.call("list_posts", { status: "draft", limit: 50 })).data.posts.map((post) => post.id);
  const results = { healthz: wrk(`${server.url}/healthz`), bare: await bareCommits() };
  for (const channel of ["http", "mcp"]) {
    for (const kind of ["list", "write"]) results[`${channel} ${kind}`] = wrk(server.url, [server.token, channel, kind, ...ids]);
  }
  // MCP answers a refusal with status 200 too.
  if (!(await server.stored(ids[0])).schedule?.date.startsWith("2099-05")) throw new Error("The writes through MCP did not land.");
  return results;
}

/** Milliseconds from sending a change until the last of `count` streams has it. */
export async function fanOut(server, cookie, count) {
  const { hostname, port, host } = new URL(server.url);
  const { position } = (await (await fetch(`${server.url}/api/session`, { headers: { cookie } })).json()).signed_in;
  const sockets = Array.from({ length: count }, () => connect(port, hostname));
  const allHear = () => Promise.all(sockets.map((socket) => once(socket, "data")));
  for (const socket of sockets) socket.write(`GET /api/events?after=${position} HTTP/1.1\r\nHost: ${host}\r\nCookie: ${cookie}\r\n\r\n`);
  await allHear();
  const [{ id }] = (await server.call("list_posts", { limit: 1 })).data.posts;
  const millis = await medianOf(31, async (round) => {
    await new Promise((resolve) => setTimeout(resolve, 60));
    return timed(() => Promise.all([allHear(), server.call("schedule_post", { id, date: "2027-01-13", time: `0${count % 3}:${10 + round}` })]));
  });
  for (const socket of sockets) socket.destroy();
  return millis;
}

export function megabytes(server) {
  return readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1] / 1_024;
}

/** Milliseconds for each of the other things that are waited for. */
export async function errands(server, cookie, pictures) {
  const request = async (path, options) => {
    // Node takes far longer to unpack a large answer than the server takes to make it.
    const response = await fetch(new URL(path, server.url), { headers: { cookie, "accept-encoding": "identity" }, ...options });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return Buffer.from(await response.arrayBuffer());
  };
  const feed = JSON.parse(await request("/api/me/feed", { method: "POST" }));
  const upload = (round) => request("/api/images", { method: "POST", body: pictures[round] });
  return {
    "export, CSV": await timed(() => request("/api/export?format=csv")),
    "export, XLSX": await timed(() => request("/api/export?format=xlsx")),
    "calendar feed": await medianOf(3, () => timed(() => request(feed))),
    "image upload, 12 megapixels": await medianOf(pictures.length - 1, (round) => timed(() => upload(round))),
    backup: await inTemporaryFolder((folder) => timed(() => server.run(["backup", join(folder, "backup")]))),
    "start-up": await medianOf(3, () => server.kill().then(() => timed(() => server.start()))),
  };
}
