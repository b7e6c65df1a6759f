// Seeds plans, measures the release build, and prints medians with their ratios to baselines from the same run.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser.js";
import { Server } from "../support/server.js";
import { TOOLS } from "../support/tools.js";
import { serveBaseline } from "./baseline.js";
import { lateness } from "./delivering.js";
import * as loading from "./loading.js";
import { medianOf, timed } from "./measure.js";
import * as page from "./page.js";
import { importPlan, makePlan } from "./plans.js";
import { errands, fanOut, megabytes, rates } from "./server.js";
import { strain } from "./strain.js";

const PARTS = ["calendar", "gestures", "tools", "rates", "memory", "errands", "strain", "delivering"];
const { values: options } = parseArgs({
  options: {
    seed: { type: "string", default: String(Date.now() % 1e6) },
    plans: { type: "string", default: "small,large,huge" },
    parts: { type: "string", default: PARTS.join() },
    rounds: { type: "string", default: "11" },
  },
});
/** Of each measure in the calendar and the gestures. */
const rounds = Number(options.rounds);
/** The target for code and styles until ready. */
const MOST_KB = 400;

const figure = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });
const row = (...cells) => console.log(`| ${[...cells, "", ""].slice(0, 4).join(" | ")} |`);

/** `most` and `least` are the target for the ratio, where this plan has one. */
function compare(what, value, unit, [baselineName, baseline], { most, least } = {}) {
  const ratio = value / baseline;
  const target = most ? `at most ${figure(most)}` : least && `at least ${figure(least)}`;
  const verdict = target ? `${target}: ${ratio > most || ratio < least ? "**missed**" : "met"}` : "";
  row(what, `${figure(value)} ${unit}`, `${figure(ratio)} × ${baselineName} (${figure(baseline)})`, verdict);
}

const onLarge = {};
/** On the huge plan, the baseline is the large plan. The palette, too, searches for a common word. */
function report(size, what, millis, baseline, most) {
  if (size === "large") onLarge[what] = millis;
  if (size === "huge" && onLarge[what]) compare(what, millis, "ms", ["large plan", onLarge[what]], { most: /common|palette/.test(what) ? 4 : 2 });
  else if (baseline) compare(what, millis, "ms", baseline, { most });
  else row(what, `${figure(millis)} ms`);
}

const photograph = async (seed) => {
  const canvas = new OffscreenCanvas(4_000, 3_000);
  const pen = canvas.getContext("2d");
  for (let blot = 0; blot < 20_000; blot++) {
    pen.fillStyle = `hsl(${blot * seed} 50% 50%)`;
    pen.fillRect((blot * 7_919) % 4_000, (blot * 104_729) % 3_000, 45, 45);
  }
  return new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })).arrayBuffer());
};

const MEASURE = {
  async calendar({ size, plan, browser, site }) {
    const baseline = size === "huge" ? undefined : await serveBaseline(plan);
    const sites = baseline ? [site, baseline] : [site];
    const reportBoth = (what, [ours, theirs], targets = {}) => report(size, what, ours, theirs && ["FullCalendar", theirs], targets[size]);
    const each = (results, key) => results.map((result) => result[key]);

    const cold = await loading.cold(browser, sites, rounds);
    reportBoth("Ready, cold", each(cold, "millis"), { small: 1, large: 0.45 });
    reportBoth("Posts painted, cold", each(cold, "paintedAt"));
    reportBoth("Ready at 9 Mbit/s and 60 ms", each(await loading.onSlowLine(browser, sites, rounds), "millis"), { small: 1.3, large: 0.35 });
    reportBoth("Ready on a return visit", each(await loading.returning(sites, rounds), "millis"), { small: 0.8, large: 0.35 });
    const [ourKB, theirKB] = each(cold, "bytes").map((bytes) => bytes / 1_000);
    const ratio = baseline ? `${figure(ourKB / theirKB)} × FullCalendar (${figure(theirKB)})` : "";
    row("Code and styles until ready", `${figure(ourKB)} KB`, ratio, `at most ${MOST_KB} KB: ${ourKB > MOST_KB ? "**missed**" : "met"}`);

    for (const [what, measure, targets] of [
      ["Three months on, without a pause", page.threeMonths, { small: 0.7, large: 0.35 }],
      ["Next month", page.nextMonth, { small: 1 / 2, large: 1 / 5 }],
    ]) {
      reportBoth(what, [await measure(browser, site, rounds), baseline && (await measure(browser, baseline, rounds))], targets);
    }
    baseline?.close();
  },

  async gestures({ size, plan, browser, site }) {
    for (const [name, { millis, frames }] of Object.entries(await page.gestures(browser, site, plan, rounds))) {
      const hasTarget = size === "large" && ["editor", "keystroke", "drag", "filter"].includes(name);
      // A long frame counts for as many as would have fitted in it.
      const counted = Math.max(frames, Math.ceil(millis / (1_000 / 60)));
      if (size === "large") onLarge[`Page: ${name}`] = millis;
      if (hasTarget) row(`Page: ${name}`, `${figure(millis)} ms`, `frame ${counted}`, `by frame 2: ${counted > 2 ? "**missed**" : "met"}`);
      else report(size, `Page: ${name}`, millis);
    }
  },

  async tools({ size, plan, browser, site }) {
    const { empty, ...tools } = await page.tools(browser, site, plan);
    for (const [name, millis] of Object.entries(tools)) {
      const most = { get_post: 2, list_posts: 2, "plan_posts, five": 6 }[name] ?? 4;
      report(size, `WebMCP: ${name}`, millis, ["empty round trip", empty], size === "large" && most);
    }
  },

  async rates({ size, server, cookie }) {
    const [one, many] = [await fanOut(server, cookie, 1), await fanOut(server, cookie, 200)];
    compare("A change reaching 200 streams", many, "ms", ["one stream", one], { most: size === "large" && 5 });
    const { healthz, bare, ...ours } = await rates(server);
    for (const [name, rate] of Object.entries(ours)) {
      const [baseline, least] = name.endsWith("list") ? [["/healthz", healthz], 1 / 8] : [["bare commits", bare], 1 / 2];
      compare(`8 clients: ${name}`, rate, "/s", baseline, { least: size === "large" && least });
    }
  },

  async memory({ size, browser, server, site }) {
    if (size !== "large") return;
    await server.restart();
    await page.nextMonth(browser, site, 15);
    row("Server memory at rest", `${figure(megabytes(server))} MB`, "", `at most 48: ${megabytes(server) > 48 ? "**missed**" : "met"}`);
    const [before, after] = await page.growth(browser, site, () => megabytes(server));
    for (const whose of ["tab", "server"]) {
      compare(`Memory of the ${whose} after 1,000 month changes and calls`, after[whose], "MB", ["before", before[whose]], { most: 1.1 });
    }
  },

  async errands({ browser, server, cookie }) {
    const tab = await browser.newPage();
    const pictures = await Promise.all([1, 2, 3, 4].map((seed) => tab.evaluate(photograph, seed)));
    await tab.close();
    for (const [name, millis] of Object.entries(await errands(server, cookie, pictures))) row(name, `${figure(millis)} ms`);
  },

  async strain({ size, browser, server, cookie }) {
    if (size !== "huge") return;
    const search = await medianOf(9, (round) => timed(() => server.call("list_posts", { query: "etaonisrlm"[round] })));
    row("HTTP: a search for one letter", `${figure(search)} ms`, "", `under 20: ${search < 20 ? "met" : "**missed**"}`);
    const tab = await browser.newPage();
    const picture = await tab.evaluate(photograph, 5);
    await tab.close();
    let idle;
    for await (const [name, { usual, longest, peak }] of strain(server, cookie, picture)) {
      idle ??= usual;
      const what = `A save during ${name} (longest ${figure(longest)} ms; server at most ${figure(peak)} MB)`;
      compare(what, usual, "ms", ["idle", idle], { most: name.startsWith("searches") && 3 });
    }
  },

  async delivering({ server, cookie }) {
    const { millis, slowest, resting } = await lateness(server, cookie);
    const within = (value, most) => `at most ${figure(most)}: ${value > most ? "**missed**" : "met"}`;
    for (const [name, late] of Object.entries(millis)) row(`Lateness: ${name}`, `${figure(late)} ms`, "", within(late, 2_000));
    row("Lateness: the last on an account that takes ten seconds to answer", `${figure(slowest)} ms`, "", within(slowest, 60_000));
    row("Server memory at rest afterwards", `${figure(resting)} MB`, "", within(resting, 48));
  },
};

const browser = await chromium.launch(launchOptions());
console.log(`Seed ${options.seed}, Chromium ${browser.version()}`);
for (const size of options.plans.split(",")) {
  const [plan, server] = [makePlan(size, Number(options.seed)), new Server()];
  try {
    console.log(`\nThe ${size} plan, ${figure(plan.posts.length)} posts\n\n| What | Median | Ratio | Target |\n|---|---|---|---|`);
    // The log is written as by default, but to nowhere. The benchmark's agent is one in a loop.
    Object.assign(server, { options: ["--writes-per-minute", "0"], log: "ignore" });
    await server.startTeam();
    row("import, CSV", `${figure(importPlan(server, plan))} ms`);
    const cookies = await page.signedIn(browser, server);
    const site = { url: `${server.url}/month/2027-01`, toolCount: TOOLS.length, cookies };
    const setting = { size, plan, browser, server, site, cookie: `${cookies[0].name}=${cookies[0].value}` };
    for (const part of options.parts.split(",")) await MEASURE[part](setting);
  } finally {
    await server.remove();
  }
}
await browser.close();
