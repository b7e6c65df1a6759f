// The months beside the one in view are drawn ahead, and cards are redrawn in place. Neither may show.
import { expect, test } from "../support/fixtures.js";
import { crowdedMonth } from "../support/posts.js";

const offstage = (page, id) => page.locator(`[data-offstage] [data-post="${id}"]`);
const next = (page) => page.getByRole("button", { name: "Next", exact: true });

test("a month drawn ahead cannot be seen, reached or heard, and is the one that a turn shows", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "In February", date: "2027-02-17" });
  await planner.open("/month/2027-01");
  const card = await offstage(page, id).elementHandle();
  await expect(offstage(page, id)).toBeHidden();
  expect(await page.locator("main").ariaSnapshot()).not.toContain("February");
  expect(await card.evaluate((element) => (element.firstElementChild.focus(), element.contains(document.activeElement)))).toBe(false);

  await next(page).click();
  await expect(planner.card(id)).toBeVisible();
  expect(await planner.card(id).evaluate((shown, drawn) => shown === drawn, card)).toBe(true);
});

test("a turn shows the plan as it is, however recently it changed", async ({ planner, page }) => {
  const [moved, other] = await planner.seed({ title: "Moved", x: "a", date: "2027-02-17" }, { title: "Other", linkedin: "a", date: "2027-02-17" });
  await planner.open("/month/2027-01");
  await expect(offstage(page, other)).toBeAttached();
  // In one go, so that nothing is drawn ahead in between.
  const shown = await page.evaluate(async (id) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "schedule_post");
    await document.modelContext.executeTool(tool, { id, date: "2027-02-19" });
    document.querySelector("[aria-label=Next]").click();
    await new Promise(requestAnimationFrame);
    return document.querySelector(`.month:not([data-offstage]) [data-post="${id}"]`).closest("[data-date]").dataset.date;
  }, moved);
  expect(shown).toBe("2027-02-19");
});

test("a day that two months share answers to the keys in the month that is shown", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "On the edge", date: "2027-03-30" });
  await planner.open("/month/2027-04");
  await expect(offstage(page, id)).toBeAttached();
  await planner.card(id).getByRole("link").focus();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(planner.card(id, planner.day("2027-03-31")).getByRole("link")).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(planner.day("2027-03-30").getByRole("button", { name: /30 March/ })).toBeFocused();
});

test("cards keep their order, and the focus, as others come, go and change", async ({ planner, server }) => {
  const ids = await planner.seed(...["A", "B", "C", "D"].map((title, index) => ({ title, date: "2027-01-19", time: `1${index}:00` })));
  await planner.open("/list");
  const [titles, focused] = [planner.day("2027-01-19").locator(".card-title"), planner.card(ids[1]).getByRole("link")];
  await focused.focus();
  for (const [tool, input, expected] of [
    ["schedule_post", { id: ids[3], date: "2027-01-19", time: "08:00" }, "DABC"],
    ["schedule_post", { id: ids[0], date: "2027-01-19", time: "18:00" }, "DBCA"],
    ["update_post", { id: ids[1], revision: 1, title: "E" }, "DECA"],
    ["unschedule_post", { id: ids[2] }, "DEA"],
    ["schedule_post", { id: ids[2], date: "2027-01-19", time: "09:00" }, "DCEA"],
  ]) {
    await server.call(tool, input);
    await expect(titles).toHaveText([...expected]);
    await expect(focused).toBeFocused();
  }
});

test("Back and Forward retrace the views, and going where one is adds no step", async ({ planner, page }) => {
  await planner.open("/month/2027-01");
  await next(page).click();
  await page.getByRole("link", { name: "List" }).click();
  await page.getByRole("link", { name: "List" }).click();
  for (const [step, title] of [["goBack", "February 2027"], ["goBack", "January 2027"], ["goForward", "February 2027"]]) {
    await page[step]();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  }
});

test("a turn by keyboard takes the focus along, and closes a day's whole list", async ({ planner, page }) => {
  await planner.seed(...crowdedMonth("2027-03", 190));
  await planner.open("/month/2027-03");
  await expect(page.locator("[data-offstage]")).toHaveCount(2);
  await planner.day("2027-03-20").getByRole("button", { name: /more/ }).press("Enter");
  await expect(page.getByRole("group", { name: /20 March/ })).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("April 2027");
  await expect(page.locator(".month:not([data-offstage]) :focus")).toBeVisible();
  await expect(page.locator(":popover-open")).toHaveCount(0);
});
