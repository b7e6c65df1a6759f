// Bluesky's real server and an imitation of Mastodon, on loopback. `use_counterparts` in scripts/setup.sh installs them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";

const INSTALLED = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "postboard/tools/counterparts");

/** Runs a program until `use` has returned, and gives that the first address that it prints. */
async function serving(program, args, use) {
  if (!existsSync(INSTALLED)) throw new Error("The counterparts are missing. scripts/test installs them.");
  const folder = mkdtempSync(join(tmpdir(), "postboard-counterpart-"));
  const child = spawn(program, args, { cwd: folder, env: { PATH: process.env.PATH, TMPDIR: folder } });
  const exited = once(child, "close");
  const { promise: address, resolve, reject } = Promise.withResolvers();
  const printed = [];
  for (const input of [child.stdout, child.stderr]) {
    createInterface({ input }).on("line", (line) => {
      printed.push(line);
      const found = line.match(/http:\/\/127\.0\.0\.1:[1-9]\d*/);
      if (found) resolve(found[0]);
    });
  }
  exited.then(() => reject(new Error(printed.join("\n"))), reject);
  try {
    await use(await address);
  } finally {
    child.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  }
}

/** A GET without `body`, and a POST with it. */
async function call(url, token, body) {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(url, body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers });
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  return text && JSON.parse(text);
}

class Bluesky {
  constructor(url) {
    this.url = url;
  }

  xrpc(method, token, body) {
    return call(`${this.url}/xrpc/com.atproto.${method}`, token, body);
  }

  /** Makes NAME.example.com, with an app password. */
  async addAccount(name) {
    const details = { handle: `${name}.example.com`, email: `${name}@example.com`, password: "the main password" };
    const account = await this.xrpc("server.createAccount", null, details);
    const { password } = await this.xrpc("server.createAppPassword", account.accessJwt, { name: "Postboard" });
    return { ...account, appPassword: password };
  }

  /** In the order of their keys. */
  async posts({ did }) {
    return (await this.xrpc(`repo.listRecords?repo=${did}&collection=app.bsky.feed.post&reverse=true`)).records;
  }

  async blob({ did }, { ref }) {
    const response = await fetch(`${this.url}/xrpc/com.atproto.sync.getBlob?did=${did}&cid=${ref.$link}`);
    return Buffer.from(await response.arrayBuffer());
  }
}

class Mastodon {
  token = "mock_token";

  constructor(url) {
    this.url = url;
  }

  api(path) {
    return call(`${this.url}/api/v1/${path}`, this.token);
  }

  /** The earliest first, each with the text that was sent. */
  async posts() {
    const { id } = await this.api("accounts/verify_credentials");
    const statuses = (await this.api(`accounts/${id}/statuses`)).toReversed();
    return Promise.all(statuses.map(async (status) => ({ ...status, ...(await this.api(`statuses/${status.id}/source`)) })));
  }
}

export const counterparts = {
  bluesky: ({}, use) => serving(process.execPath, [join(INSTALLED, "pds.js"), "."], (url) => use(new Bluesky(url))),

  mastodon: ({}, use) => {
    const args = ["-m", "uvicorn", "--factory", "mastodon_mock.app:create_app", "--host", "127.0.0.1", "--port", "0"];
    return serving(join(INSTALLED, "python/bin/python"), args, (url) => use(new Mastodon(url)));
  },
};
