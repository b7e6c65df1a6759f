// What a person waits for in the page, and an agent through WebMCP.
import { ADA } from "../support/server.js";
import { Planner } from "../support/planner.js";
import { median, medianOf } from "./measure.js";
import { visitAfresh } from "./tabs.js";

export async function signedIn(browser, server) {
  const page = await browser.newPage();
  await new Planner(page, server).signIn(ADA);
  return page.context().cookies().finally(() => page.close());
}

/** Works on both pages. It turns between January and February, which both plans fill. */
export const nextMonth = (browser, site, rounds) =>
  visitAfresh(browser, site, async (page) => {
    const turn = async ([direction, days]) => {
      const button = document.querySelector(`button[aria-label^="${direction}"]`);
      const hasPosts = () => window.shown(`[data-date^="${days}"] :is([data-post], .post)`);
      return (await window.stopwatch(() => button.click(), hasPosts)).millis;
    };
    return medianOf(rounds, async () => {
      const millis = await page.evaluate(turn, ["Next", "2027-02-1"]);
      await page.evaluate(turn, ["Previous", "2027-01-1"]);
      return millis;
    });
  });

/** Three months on, each click as soon as the last is painted, so that little can be made ready meanwhile. */
export const threeMonths = (browser, site, rounds) =>
  visitAfresh(browser, site, async (page) => {
    const turn = async ([direction, months]) => {
      await window.stopwatch(() => {}, () => true);
      const started = performance.now();
      for (const month of months) {
        const hasDays = () => window.shown(`[data-date="${month}-15"]`) && window.shown(`[data-date^="${month}"] :is([data-post], .post)`);
        await window.stopwatch(() => document.querySelector(`button[aria-label^="${direction}"]`).click(), hasDays, 0);
      }
      return performance.now() - started;
    };
    await page.evaluate(turn, ["Previous", ["2026-12"]]);
    return medianOf(rounds, async () => {
      const millis = await page.evaluate(turn, ["Next", ["2027-01", "2027-02", "2027-03"]]);
      await page.evaluate(turn, ["Previous", ["2027-02", "2027-01", "2026-12"]]);
      return millis;
    });
  });

const JAPANESE_KEYSTROKE = "keystroke in 25,000 characters of Japanese";
const JAPANESE = "本日は新製品の発表会にお越しいただき、誠にありがとうございます。私たちのチームは、この一年間ずっと開発を続けてきました。どうぞご覧ください。\n\n";

/** Each of these is measured in the page, and returns `{millis, frames}`. */
const GESTURES = {
  async editor() {
    const card = window.shown("[data-date^='2027-01-2'] [data-post] a");
    const result = await window.stopwatch(() => card.click(), () => document.querySelector("dialog[open] textarea")?.value);
    await window.stopwatch(() => history.back(), () => !document.querySelector("dialog[open]"));
    return result;
  },
  async keystroke({ copy }) {
    await window.stopwatch(() => window.shown("[data-date^='2027-01-2'] [data-post] a").click(), () => document.getElementById("copy.linkedin"));
    const field = document.getElementById("copy.linkedin");
    field.select();
    document.execCommand("insertText", false, copy);
    const counter = field.closest("section").querySelector(".counter");
    await window.stopwatch(() => {}, () => true);
    const before = counter.textContent;
    const result = await window.stopwatch(() => document.execCommand("insertText", false, "a"), () => counter.textContent !== before);
    await window.stopwatch(() => history.back(), () => !document.querySelector("dialog[open]"));
    return result;
  },
  async history() {
    await window.stopwatch(() => window.shown("[data-date^='2027-01-2'] [data-post] a").click(), () => document.querySelector(".editor-side"));
    const tab = [...document.querySelectorAll(".editor-side button")].find((button) => button.textContent === "History");
    const result = await window.stopwatch(() => tab.click(), () => document.querySelector(".history li"));
    await window.stopwatch(() => history.back(), () => !document.querySelector("dialog[open]"));
    return result;
  },
  drag() {
    const card = window.shown("[data-date^='2027-01-2'] [data-post]");
    const day = window.shown("[data-date='2027-01-16']");
    const pointer = (type, over) => {
      const { x, y } = over.getBoundingClientRect();
      over.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true, pointerType: "mouse", clientX: x + 9, clientY: y + 9 }));
    };
    pointer("pointerdown", card);
    pointer("pointermove", day);
    return window.stopwatch(() => pointer("pointerup", day), () => day.querySelector(`[data-post="${card.dataset.post}"]`));
  },
  async filter({ label }) {
    await window.stopwatch(() => document.querySelector(".toolbar-filter").click(), () => document.querySelector(".filters"));
    const choice = [...document.querySelectorAll(".filters button")].find((button) => button.textContent === label);
    const isOneTint = () => new Set(window.allShown("[data-date] [data-post]").map((card) => card.dataset.tint)).size === 1;
    const result = await window.stopwatch(() => choice.click(), isOneTint);
    await window.stopwatch(() => document.querySelector(".filters > button").click(), () => !isOneTint());
    return result;
  },
  async view({ name }) {
    const show = (view, selector) => window.stopwatch(() => document.querySelector(`nav a[href^="/${view}"]`).click(), () => window.shown(selector));
    const result = await show(name, name === "week" ? ".week [data-post]" : ".agenda section:last-child [data-post]");
    await show("month", ".month [data-post]");
    return result;
  },
  async palette({ word }) {
    await window.stopwatch(() => document.querySelector(".toolbar-search").click(), () => document.querySelector(".palette[open]"));
    const before = document.querySelector("#choices").textContent;
    const result = await window.stopwatch(() => document.execCommand("insertText", false, word), () => document.querySelector("#choices").children.length > 5 && document.querySelector("#choices").textContent !== before);
    await window.stopwatch(() => document.querySelector(".palette").close(), () => !document.querySelector(".palette"));
    return result;
  },
};

/** In the page. Each call is timed next to an empty round trip, so that both meet the same machine. */
async function timeTools({ rareWords, commonWord, texts }) {
  const context = document.modelContext;
  await context.registerTool({ name: "empty", description: "Fetches /healthz.", execute: async () => (await fetch("/healthz")).text() });
  const tools = Object.fromEntries((await context.getTools()).map((tool) => [tool.name, tool]));
  const call = async (name, input) => {
    const result = JSON.parse(await context.executeTool(tools[name], input));
    if (!result.ok) throw new Error(result.error.message);
    return result.data;
  };
  const ids = async (from) => (await call("list_posts", { from, status: "scheduled", limit: 40 })).posts.map((post) => post.id);
  const [near, post] = [await ids("2027-01-13"), (round, index) => ({ title: `${texts[index].slice(0, 20)} ${round}`, copy: { linkedin: texts[index], x: texts[index].slice(0, 170) } })];
  const calls = {
    get_post: (round) => call("get_post", { id: near[round % near.length] }),
    list_posts: () => call("list_posts", {}),
    "search, rare word": (round) => call("list_posts", { query: rareWords[round] }),
    "search, common word": () => call("list_posts", { query: commonWord }),
    create_post: (round) => call("create_post", post(round, 0)),
    schedule_post: (round) => call("schedule_post", { id: near[round % near.length], date: "2027-01-30", time: `05:${10 + round}` }),
    "plan_posts, five": (round) => call("plan_posts", { posts: texts.map((_, index) => post(round, index)) }),
  };
  const samples = { empty: [] };
  for (const [name, run] of Object.entries(calls)) {
    samples[name] = [];
    for (let round = 0; round < rareWords.length; round++) {
      for (const [list, work] of [[samples.empty, () => context.executeTool(tools.empty, {})], [samples[name], () => run(round)]]) {
        // An agent thinks between calls, and the page paints.
        await new Promise((resolve) => setTimeout(resolve, 40));
        const started = performance.now();
        await work();
        list.push(performance.now() - started);
      }
    }
  }
  return samples;
}

export const gestures = (browser, site, plan, rounds) =>
  visitAfresh(browser, site, async (page) => {
    const { view, keystroke, ...others } = GESTURES;
    const results = {};
    for (const [name, gesture] of Object.entries({ keystroke, ...others, week: view, list: view, [JAPANESE_KEYSTROKE]: keystroke })) {
      const samples = [];
      const copy = () => (name === JAPANESE_KEYSTROKE ? JAPANESE.repeat(400).slice(0, 24_900) : plan.text(2_980).slice(0, 2_980));
      const input = () => ({ name, copy: copy(), label: plan.label, word: plan.commonWord });
      // A method's source is not an expression by itself.
      for (let round = 0; round < rounds; round++) samples.push(await page.evaluate(`Object.values({${gesture}})[0](${JSON.stringify(input())})`));
      results[name] = { millis: median(samples.map(({ millis }) => millis)), frames: median(samples.map(({ frames }) => frames)) };
    }
    return results;
  });

export const tools = (browser, site, plan) =>
  visitAfresh(browser, site, async (page) => {
    const input = { rareWords: Array.from({ length: 31 }, plan.rareWord), commonWord: plan.commonWord, texts: Array.from({ length: 5 }, () => plan.text(420)) };
    return Object.fromEntries(Object.entries(await page.evaluate(timeTools, input)).map(([name, samples]) => [name, median(samples)]));
  });

/** Megabytes of script heap and WebAssembly memory, and the server's, before and after 1,000 month changes and tool calls. */
export const growth = (browser, site, serverMegabytes) =>
  visitAfresh(browser, site, async (page) => {
    const session = await page.context().newCDPSession(page);
    const churn = async (rounds) => {
      const entry = (await document.modelContext.getTools()).find((tool) => tool.name === "list_posts");
      for (let round = 0; round < rounds; round++) {
        document.querySelector(`button[aria-label="${round % 10 < 5 ? "Next" : "Previous"}"]`).click();
        await document.modelContext.executeTool(entry, { from: `2027-0${1 + (round % 6)}-${10 + (round % 19)}` });
        await new Promise(requestAnimationFrame);
      }
      const app = await import(document.querySelector("link[href$='/postboard.js']").href);
      return (await app.default()).memory.buffer.byteLength;
    };
    const after = async (rounds) => {
      const wasm = await page.evaluate(churn, rounds);
      await session.send("HeapProfiler.collectGarbage");
      return { tab: (wasm + (await session.send("Runtime.getHeapUsage")).usedSize) / 1e6, server: serverMegabytes() };
    };
    return [await after(200), await after(1_000)];
  });
