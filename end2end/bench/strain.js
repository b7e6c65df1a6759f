// What a person waits for, and the most memory that the server takes, while others ask for too much.
import { execFile } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { ADA, PASSWORD } from "../support/server.js";
import { median, timed } from "./measure.js";

const curl = promisify(execFile).bind(null, "curl");
const many = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const newId = () => Math.random().toString(16).slice(2).padEnd(12, "0").slice(0, 12);
const UNDOING = "undoing that renaming";

const words = (...values) => Buffer.from(new Uint32Array(values).buffer).swap32();
const box = (kind, ...parts) => Buffer.concat([words(8 + Buffer.concat(parts).length), Buffer.from(kind), ...parts]);

/** An MP4 of 500 MB whose frames are zeroes. Each differs from the last, which the server would only recognise. */
function writeVideo(file) {
  const upright = words(1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30);
  const header = box("mvhd", words(0, 0, 0, 600, 1500, 1 << 16, 0, 0, 0), upright, Buffer.alloc(28));
  const size = box("tkhd", words(3, 0, 0, 1, 0, 1500, 0, 0, 0, 0), upright, words(1920 << 16, 1080 << 16));
  const movie = box("moov", header, box("trak", size, box("mdia", box("hdlr", words(0, 0), Buffer.from("vide")))));
  // A box of size 0 runs to the end of the file.
  writeFileSync(file, Buffer.concat([box("ftyp", Buffer.from("isom"), words(0)), movie, words(0), Buffer.from(`mdat${newId()}`)]));
  truncateSync(file, 500 * 2 ** 20);
}

/** The loads, each as a function that returns when it is over. */
async function loads(server, cookie, picture) {
  const request = async (path, body) => {
    // Signing in ends the sign-in that comes along.
    const headers = { cookie: path === "/api/session" ? "" : cookie, "accept-encoding": "identity" };
    const response = await fetch(server.url + path, body ? { method: "POST", headers, body } : { headers });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    await response.body.pipeTo(new WritableStream());
  };
  const command = async (action) => {
    const id = newId();
    await request("/api/commands", JSON.stringify({ id, action }));
    return id;
  };
  // Sent by curl, since Node would be too busy with them to time the saves.
  const large = join(server.folder, "large.jpg");
  writeFileSync(large, Buffer.concat([picture, Buffer.alloc(10e6 - picture.length)]));

  const { post } = (await server.call("create_post", { title: "Long history", copy: {} })).data;
  for (let revision = 1; revision < 20_000; revision++) {
    await server.call("update_post", { id: post.id, revision, notes: String(revision).repeat(40) });
  }
  let label = "everything";
  let renamed;
  const leaves = async (name) => {
    while ((await server.call("list_posts", { label: name, limit: 1 })).data.total > 0) await pause(200);
  };
  const { preview } = (await server.call("list_posts", { limit: 1 })).data.posts[0];
  const letters = preview.split(" ").map((word) => word[0]).join("").slice(0, 12);
  const { hostname, port, host } = new URL(server.url);
  return {
    "searches for many letters, four at a time": () =>
      many(4, async () => {
        for (let round = 0; round < 25; round++) await server.call("list_posts", { query: [...letters.repeat(8)].join(" ") });
      }),
    "25 exports": () => many(25, () => request("/api/export?format=csv")),
    "60 uploads of 10 MB": () => many(60, () => curl(["-sSf", "-o", "/dev/null", "-H", `cookie: ${cookie}`, "--data-binary", `@${large}`, `${server.url}/api/images`])),
    "a video of 500 MB, up and down": async () => {
      const video = join(server.folder, "large.mp4");
      writeVideo(video);
      const send = (...rest) => curl(["-sSf", "-H", `cookie: ${cookie}`, ...rest]);
      const { id } = JSON.parse((await send("-X", "POST", "-T", video, `${server.url}/api/images`)).stdout);
      await send("-o", "/dev/null", `${server.url}/api/images/${id}/original`);
    },
    "ten histories of 20,000 revisions": () => many(10, () => request(`/api/posts/${post.id}/history/20000`)),
    "five paused downloads": async () => {
      const sockets = Array.from({ length: 5 }, () => connect(port, hostname).pause());
      for (const socket of sockets) socket.write(`GET /api/export?format=json HTTP/1.1\r\nHost: ${host}\r\nCookie: ${cookie}\r\n\r\n`);
      await pause(10_000);
      for (const socket of sockets) socket.destroy();
    },
    "200 sign-ins": () => many(200, () => request("/api/session", JSON.stringify({ email: ADA.email, password: PASSWORD }))),
    "renaming a label": async () => {
      const [from, to] = [label, `${label}+`];
      renamed = await command({ settings: { rename_label: { from, to } } });
      await leaves(from);
      label = to;
    },
    [UNDOING]: async () => {
      await command({ undo: { commands: [renamed] } });
      await leaves(label);
      label = label.slice(0, -1);
    },
  };
}

/** Saves a change every 50 ms until `work` is over. */
async function during(server, id, work) {
  writeFileSync(`/proc/${server.pid}/clear_refs`, "5");
  const [saves, state] = [[], { isOver: false }];
  const running = work().finally(() => (state.isOver = true));
  while (!state.isOver) {
    const time = `1${saves.length % 2}:00`;
    saves.push(await timed(() => server.call("schedule_post", { id, date: "2027-02-02", time })));
    await pause(50);
  }
  await running;
  const peak = readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1_024;
  return { usual: median(saves), longest: Math.max(...saves), peak };
}

export async function* strain(server, cookie, picture) {
  const { id } = (await server.call("create_post", { title: "Saved meanwhile", copy: {} })).data.post;
  const each = await loads(server, cookie, Buffer.from(picture));
  // Only one label can be changing at a time.
  const all = () => Promise.all(Object.entries(each).map(([name, work]) => name !== UNDOING && work()));
  for (const [name, work] of Object.entries({ "nothing else": () => pause(2_000), ...each, "all of these": all })) {
    yield [name, await during(server, id, work)];
  }
}
