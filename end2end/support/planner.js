// A signed-in tab, in the product's own words.
import { expect } from "@playwright/test";
import { PASSWORD } from "./server.js";
import { deferred } from "./tools.js";

const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const newId = (length) => Array.from(crypto.getRandomValues(new Uint8Array(length)), (n) => ALPHABET[n % 32]).join("");

/** Runs in the page, before its own scripts. */
function countModules() {
  if ("modulesLoaded" in window) return;
  window.modulesLoaded = 0;
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...details) => instantiate(...details).then((module) => (window.modulesLoaded++, module));
}

export class Planner {
  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.editor = page.getByRole("dialog", { name: "Post", exact: true });
    this.panel = page.getByRole("complementary", { name: "Agent connection" });
    this.tray = page.getByRole("complementary", { name: "Drafts" });
    this.toasts = page.getByRole("region", { name: "Notices" });
    this.days = page.locator("[data-date]");
    this.cards = page.locator("[data-post]");
    this.agentButton = page.getByRole("button", { name: /^Agent/ });
  }

  /** Sets the cookie without the form. */
  async signIn({ email }) {
    const response = await this.page.request.post(`${this.server.url}/api/session`, { data: { email, password: PASSWORD } });
    expect(response.ok()).toBe(true);
  }

  async signInByForm({ email }) {
    await this.page.getByLabel("Email").fill(email);
    await this.page.getByLabel("Password").fill(PASSWORD);
    await this.page.getByRole("button", { name: "Sign in", exact: true }).click();
  }

  async signOut() {
    await this.page.getByRole("button", { name: "Account" }).click();
    await this.page.getByRole("button", { name: "Sign out" }).click();
  }

  /** Waits for the screens that load later too, so that a test can type at once or stop the server. */
  async open(path = "/") {
    await this.page.addInitScript(countModules);
    await this.page.goto(this.server.url + path);
    await expect(this.agentButton).toHaveText(/tools|failed|no WebMCP|not secure/);
    const build = await this.page.locator("html").getAttribute("data-build");
    const manifest = await this.page.request.get(`${this.server.url}/assets/${build}/pkg/__wasm_split_manifest.json`);
    const modules = new Set(Object.values(await manifest.json()).flat());
    await expect.poll(() => this.page.evaluate(() => window.modulesLoaded), { intervals: [20] }).toBe(modules.size);
  }

  /** Sends an action as the page would, so that what it makes has no agent's mark. */
  async command(action) {
    const response = await this.page.request.post(`${this.server.url}/api/commands`, { data: { id: newId(12), action } });
    expect(response.ok(), await response.text()).toBe(true);
  }

  /** Returns the file as a post holds it. */
  async upload(bytes) {
    const response = await this.page.request.post(`${this.server.url}/api/images`, { data: bytes });
    expect(response.ok(), await response.text()).toBe(true);
    return response.json();
  }

  /** Makes posts from `{title, linkedin, x, notes, labels, date, time}`, and returns their ids. */
  async seed(...posts) {
    const steps = posts.map(({ title, notes = "", labels = [], date, time = "09:30", ...copy }) => {
      const text = { title, notes, ...Object.fromEntries(Object.entries(copy).map(([key, value]) => [`copy.${key}`, value])) };
      const when = date && { at: { date, time: `${time}:00` } };
      return { post: newId(10), op: { create: { text, labels, images: [], when } } };
    });
    await this.command({ posts: steps });
    return steps.map((step) => step.post);
  }

  day(date) {
    return this.page.locator(`[data-date="${date}"]`);
  }

  card(id, within = this.page) {
    return within.locator(`[data-post="${id}"]`);
  }

  field(name) {
    return this.editor.getByRole("textbox", { name, exact: true });
  }

  async expectSaved() {
    await expect(this.editor.getByText("Saved", { exact: true })).toBeVisible();
  }

  /** The id in the editor's address. */
  get openId() {
    return new URL(this.page.url()).pathname.split("/")[2];
  }

  async toolNames() {
    return (await this.page.webmcp.tools()).map((tool) => tool.name).toSorted();
  }

  /** Calls a tool through the browser's WebMCP, and returns the whole result. */
  async call(tool, input = {}) {
    await expect.poll(() => this.toolNames()).toContain(tool);
    const result = await this.page.webmcp.callTool(tool, input);
    return typeof result === "string" ? JSON.parse(result) : result;
  }

  /** Another tab in the same browser. */
  async newTab(path) {
    const tab = new Planner(await this.page.context().newPage(), this.server);
    await tab.open(path);
    return tab;
  }

  /** Presses the mouse on a card, and moves it by so many pixels without letting go. */
  async lift(card, across, down) {
    const box = await card.boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + across, y + down, { steps: 8 });
  }

  /** Two clicks at one place, with time between them for the page to change. */
  async doubleClick(target) {
    await target.hover();
    await target.click({ trial: true });
    for (const clickCount of [1, 2]) {
      await this.page.mouse.down({ clickCount });
      await this.page.mouse.up({ clickCount });
      await this.page.waitForTimeout(150);
    }
  }

  /** Keeps this tab's commands from the server until the function that it returns is called. */
  async holdCommands() {
    const released = deferred();
    await this.page.route("**/api/commands", async (route) => {
      await released.promise;
      await route.fallback();
    });
    return released.resolve;
  }

  async drag(card, target) {
    await card.hover();
    await this.page.mouse.down();
    const box = await target.boundingBox();
    await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 4 });
    await this.page.mouse.up();
  }
}
