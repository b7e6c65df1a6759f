// The release binary, on a free port with a data folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const BINARY = process.env.POSTBOARD_BINARY ?? fileURLToPath(new URL("../../target/release/postboard", import.meta.url));

/** Tuesday 12 January 2027, 08:00 in Berlin. The page takes its time from the server. */
export const START = Date.parse("2027-01-12T07:00:00Z");
export const PASSWORD = "a long enough password";
export const ADA = { name: "Ada Byron", email: "ada@example.com", role: "admin" };
export const BEN = { name: "Ben Okri", email: "ben@example.com", role: "editor" };
export const VIC = { name: "Vic Lane", email: "vic@example.com", role: "viewer" };

export class Server {
  #folder = mkdtempSync(join(tmpdir(), "postboard-test-"));
  #ahead = START - Date.now();
  #process;
  #lines;
  #token;
  url;
  /** For every start. */
  options = ["--log", "error"];
  log = "inherit";
  /** Whatever the server asks of a host other than loopback goes here, as /HOST/PATH. By default nothing listens. */
  standIn = "http://127.0.0.1:1";

  #arguments(rest) {
    const outside = ["--stand-in", this.standIn, "--allow-private-hosts", "127.0.0.1,localhost"];
    return ["--data", this.#folder, ...outside, "--clock", new Date(Date.now() + this.#ahead).toISOString(), ...rest];
  }

  /** Runs a command of the command line, and returns what it printed. */
  run(args, input) {
    return execFileSync(BINARY, this.#arguments(args), { input, encoding: "utf8" }).trim();
  }

  addUser({ email, name, role }) {
    this.run(["user", "add", email, "--name", name, "--role", role, "--password-stdin"], PASSWORD);
  }

  /** A team in Berlin, with Ada as its admin. */
  async startTeam() {
    this.addUser(ADA);
    this.run(["settings", "set", "timezone", "Europe/Berlin"]);
    await this.start();
  }

  /** After a stop, it comes back on the same port. `at` sets its clock. */
  async start({ at, args = [] } = {}) {
    if (at) this.#ahead = Date.parse(at) - Date.now();
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    this.#process = spawn(BINARY, this.#arguments(["serve", "--listen", listen, ...this.options, ...args]), {
      cwd: this.#folder,
      stdio: ["ignore", "pipe", this.log],
    });
    this.#lines = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();
    this.url = await this.printedLink();
  }

  /** The address in the next line that the server prints. */
  async printedLink() {
    const { value } = await this.#lines.next();
    if (!value) throw new Error("The server stopped before it printed an address.");
    return value.match(/http\S+/)[0];
  }

  get folder() {
    return this.#folder;
  }

  get pid() {
    return this.#process.pid;
  }

  async kill() {
    if (this.#process?.exitCode === null && this.#process.signalCode === null) {
      this.#process.kill("SIGKILL");
      await once(this.#process, "exit");
    }
  }

  async restart(options) {
    await this.kill();
    await this.start(options);
  }

  async remove() {
    await this.kill();
    rmSync(this.#folder, { recursive: true });
  }

  /** Ada's token, named "Script". */
  get token() {
    return (this.#token ??= this.run(["token", "create", ADA.email, "--name", "Script"]));
  }

  /** Calls a tool over HTTP, and returns the whole result. */
  async call(tool, input = {}) {
    const headers = { authorization: `Bearer ${this.token}`, connection: "close" };
    const response = await fetch(`${this.url}/api/tools/${tool}`, { method: "POST", headers, body: JSON.stringify(input) });
    return response.json();
  }

  /** A post as the server has it. */
  async stored(id) {
    return (await this.call("get_post", { id })).data?.post;
  }
}
