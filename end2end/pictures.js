// Retakes the manual's pictures from the release binary.
import { chromium } from "@playwright/test";
import { launchOptions } from "./support/browser.js";
import { Planner } from "./support/planner.js";
import { ADA, BEN, Server } from "./support/server.js";

const post = (title, label, date, time) => ({ title, linkedin: `${title}: the whole story, and what we learned.`, x: title, labels: [label], date, time });
const POSTED = [
  post("What we shipped last year", "product", "2027-01-04"),
  post("We are hiring a designer", "hiring", "2027-01-05", "11:00"),
  post("Five things support taught us", "stories", "2027-01-07"),
  post("Faster exports, explained", "product", "2027-01-11"),
];
const WEBINAR = {
  title: "Webinar: planning a launch",
  linkedin: "A launch is won or lost in its last fortnight.\n\nNext Tuesday we open up the checklist that we use ourselves, and take your questions for as long as you have them.\n\nSave a seat: example.com/webinar",
  x: "Next Tuesday: the checklist behind a calm launch 🚀\n---\n45 minutes, with questions. Save a seat: example.com/webinar",
  notes: "From the marketing channel: https://chat.example.com/marketing/1207",
  linkedin_maya: "I have run nine launches, and lost sleep over eight. On Tuesday I will show the checklist that fixed that.",
  labels: ["events"],
  date: "2027-01-12",
};
const OTHERS = [
  post("Meet the platform team", "hiring", "2027-01-14", "10:00"),
  post("Changelog, week 2", "product", "2027-01-12", "15:00"),
  post("Webinar starts in an hour", "events", "2027-01-19", "16:00"),
  post("Webinar recording and slides", "events", "2027-01-26"),
  post("January changelog", "product", "2027-01-28", "12:00"),
  post("Pricing questions", "product"),
  post("Spring meetup", "events"),
  post("Why we write things down", "stories"),
];
const LAUNCH = ["Launch teaser", "Version 3 is here", "How we built version 3", "A three-minute tour", "Launch week, in numbers"];

const [server, browser] = [new Server(), await chromium.launch(launchOptions())];

async function tab(person) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-GB", timezoneId: "Europe/Berlin", reducedMotion: "reduce" });
  const planner = new Planner(page, server);
  await planner.signIn(person);
  return planner;
}

try {
  await server.startTeam();
  server.addUser(BEN);
  await server.restart({ at: "2027-01-02T09:00:00Z" });
  const [ada, ben] = [await tab(ADA), await tab(BEN)];
  const { page } = ada;
  await ada.command({ settings: { add_account: { network: "linkedin", name: "Maya" } } });
  const posted = await ada.seed(...POSTED);
  const [webinar, team] = await ada.seed(WEBINAR, ...OTHERS);
  for (const network of ["linkedin", "x"]) {
    await ada.command({ posts: posted.map((id) => ({ post: id, op: { mark_posted: { network, link: "" } } })) });
    await ada.command({ settings: { account: [network, { name: "Example Ltd" }] } });
  }
  await ada.command({ settings: { account: ["x", { handle: "example" }] } });
  await ada.command({ posts: [{ post: webinar, op: { set_times: { times: { linkedin_maya: "12:00:00" } } } }] });
  await server.restart({ at: "2027-01-12T07:00:00Z" });
  await ben.command({ posts: [{ post: webinar, op: { approve: { seen: 1 } } }, { post: team, op: "request_review" }] });
  await ben.command({ posts: [{ post: team, op: { comment: "Could you read this today? Mira would like it out on Thursday." } }] });
  await ada.command({ posts: [{ post: team, op: { comment: "Will do. Do we have a photo of all four?" } }] });

  const take = async (name, target = page) => {
    await target.evaluate(() => document.activeElement.blur());
    await target.mouse.move(0, 0);
    return target.screenshot({ path: name && new URL(`../docs/pictures/${name}.png`, import.meta.url).pathname });
  };
  const visit = async (path, ready) => {
    await ada.open(path);
    await page.locator(ready).first().waitFor();
    await page.getByText("8 tools").waitFor({ state: "attached" });
  };

  await visit("/week/2027-01-11", ".week [data-post]");
  await take("week");
  await visit("/", "[data-date] [data-post]");
  await ada.agentButton.click();
  await ada.call("list_posts", { query: "version 3" });
  await ada.call("plan_posts", { from: "next_week", posts: LAUNCH.map((title) => ({ title, copy: { linkedin: title, x: title }, labels: ["launch"] })) });
  await page.getByRole("button", { name: "Dismiss" }).click();
  await take("month");
  await visit(`/post/${webinar}?pane=post`, ".posting");
  await take("posting");
  await ben.open(`/post/${team}`);
  await visit(`/post/${team}`, ".also-here .avatar");
  await page.getByRole("button", { name: "Comments 2" }).click();
  await page.getByText("Will do.").waitFor();
  await take("review");
  await page.emulateMedia({ colorScheme: "dark" });
  await visit(`/post/${webinar}`, ".preview");
  await take("editor");

  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 390, height: 844 });
  const phones = [];
  for (const [path, ready] of [["/list", ".agenda [data-post]"], ["/month/2027-01", ".day [data-post]"], [`/post/${webinar}`, ".preview"]]) {
    await visit(path, ready);
    phones.push(`<img src="data:image/png;base64,${(await take()).toString("base64")}" style="margin:14px;border:1px solid #ccc;border-radius:14px">`);
  }
  const sheet = await browser.newPage({ viewport: { width: 1276, height: 894 } });
  await sheet.setContent(phones.join(""));
  await take("phone", sheet);
} finally {
  await browser.close();
  await server.remove();
}
