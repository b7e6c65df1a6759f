// Going from view to view. Cards are redrawn in place, which must not show.
import { expect, test } from "../support/fixtures.js";
import { crowdedMonth } from "../support/posts.js";

const next = (page) => page.getByRole("button", { name: "Next", exact: true });

test("each day is in the page once", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "In February", date: "2027-02-17" });
  await planner.open("/month/2027-01");
  await next(page).click();
  await expect(planner.card(id)).toBeVisible();
  await expect(planner.days).toHaveCount(28);
});

test("a turn shows the plan as it is, however recently it changed", async ({ planner, page }) => {
  const [moved] = await planner.seed({ title: "Moved", x: "a", date: "2027-02-17" }, { title: "Other", linkedin: "a", date: "2027-02-17" });
  await planner.open("/month/2027-01");
  // In one go, so that the turn comes in the same frame as the change.
  const shown = await page.evaluate(async (id) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === "schedule_post");
    await document.modelContext.executeTool(tool, { id, date: "2027-02-19" });
    document.querySelector("[aria-label=Next]").click();
    await new Promise(requestAnimationFrame);
    return document.querySelector(`.month [data-post="${id}"]`).closest("[data-date]").dataset.date;
  }, moved);
  expect(shown).toBe("2027-02-19");
});

test("a day that two months share answers to the keys in the month that is shown", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "On the edge", date: "2027-03-30" });
  await planner.open("/month/2027-04");
  await expect(planner.card(id)).toBeVisible();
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
  await planner.day("2027-03-20").getByRole("button", { name: /more/ }).press("Enter");
  await expect(page.getByRole("group", { name: /20 March/ })).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("April 2027");
  await expect(page.locator(".month :focus")).toBeVisible();
  await expect(page.locator(":popover-open")).toHaveCount(0);
});

test("after Back and Forward, a step to the view just left still changes the address", async ({ planner, page }) => {
  await planner.open("/month/2027-01");
  for (const month of ["02", "03"]) {
    await page.keyboard.press("j");
    await expect(page).toHaveURL(`${planner.server.url}/month/2027-${month}`);
  }
  await page.goBack();
  await page.goForward();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("March 2027");
  await page.keyboard.press("k");
  await expect(page).toHaveURL(`${planner.server.url}/month/2027-02`);
});

test("the calendar still turns when the browser refuses more changes of address", async ({ planner, page }) => {
  await page.addInitScript(() => {
    History.prototype.pushState = () => {
      throw new DOMException("Too many calls", "SecurityError");
    };
  });
  await planner.open("/month/2027-01");
  for (const month of ["February", "March"]) {
    await page.keyboard.press("j");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${month} 2027`);
  }
});

test("a dialog that a link opened keeps its calendar through a reload", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "Launch", x: "a", date: "2027-03-16" });
  await planner.open("/week/2027-03-15?network=x");
  await planner.card(id).click();
  await expect(planner.editor).toBeVisible();
  await page.reload();
  await planner.editor.getByRole("button", { name: "Close" }).click();
  await expect(page).toHaveURL(`${planner.server.url}/week/2027-03-15?network=x`);
});

test("an unknown address can be left, also after its fragment has changed", async ({ planner, page }) => {
  await planner.open("/nope");
  await page.evaluate(() => (location.hash = "part"));
  await expect(page).toHaveURL(`${planner.server.url}/nope#part`);
  await page.getByRole("dialog", { name: "Nothing here" }).getByRole("button", { name: "Close" }).click();
  await expect(page).toHaveURL(`${planner.server.url}/month/2027-01`);
});
