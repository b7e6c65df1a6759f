// What the calendar shows, and finding things in it.
import { expect, test } from "../support/fixtures.js";
import { Planner } from "../support/planner.js";
import { crowdedMonth } from "../support/posts.js";

test("a click on a day or a free slot starts a post there, made only once it has text", async ({ planner, page, server }) => {
  await planner.open();
  await planner.day("2027-01-16").click();
  await expect(planner.editor.getByLabel("Date")).toHaveValue("2027-01-16");
  await page.keyboard.press("Escape");
  expect((await server.call("list_posts")).data.total).toBe(0);

  const slot = planner.day("2027-01-14").getByRole("button", { name: "Free slot, 09:30" });
  await slot.click();
  await page.keyboard.type("In the slot");
  await page.keyboard.press("Escape");
  await expect(planner.day("2027-01-14")).toContainText("In the slot");
  await expect(slot).toBeHidden();
});

test.describe("seen from New York", () => {
  test.use({ timezoneId: "America/New_York", locale: "en-US" });

  test("a post lands in the 09:00 cell that was clicked, and shows the viewer's own time", async ({ planner, page, server }) => {
    await planner.open("/week/2027-01-18");
    await expect(page.getByText("Berlin, UTC+1")).toBeVisible();
    const cell = planner.day("2027-01-23").locator('[data-time="09:00"]');
    await cell.click();
    await planner.field("Title").fill("Across the ocean");
    await expect(planner.editor).toContainText(/3:00\sAM your time/);
    await planner.expectSaved();
    expect((await server.stored(planner.openId)).schedule.utc).toBe("2027-01-23T08:00:00Z");
    await expect(planner.card(planner.openId, cell)).toContainText(/9:00\sAM/);
  });
});

test("at 22:00, tomorrow 09:00 is accepted; Sunday of week 53 is on its day in every view", async ({ planner, server }) => {
  await server.restart({ at: "2027-01-02T21:00:00Z" });
  const [id] = await planner.seed({ title: "Sunday" });
  await planner.open(`/post/${id}`);
  await planner.editor.getByLabel("Date").fill("2027-01-03");
  await planner.editor.getByLabel("Time").fill("09:00");
  await expect.poll(async () => (await server.stored(id)).schedule?.utc).toBe("2027-01-03T08:00:00Z");

  for (const [day, first] of [["monday", "2026-12-28"], ["sunday", "2027-01-03"], ["saturday", "2027-01-02"]]) {
    server.run(["settings", "set", "week-start", day]);
    for (const path of ["/month/2027-01", "/list", "/week/2027-01-03"]) {
      await planner.open(path);
      await expect(planner.card(id, planner.day("2027-01-03"))).toBeVisible();
    }
    await expect(planner.days.first()).toHaveAttribute("data-date", first);
  }
});

test("the week opens on the part of the day in use", async ({ planner }) => {
  const [early] = await planner.seed({ title: "Dawn", date: "2027-01-19", time: "04:00" });
  await planner.open("/week/2027-01-18");
  await expect(planner.card(early)).toBeInViewport();
  await planner.page.getByRole("button", { name: "Next", exact: true }).click();
  await expect(planner.day("2027-01-26").locator('[data-time="09:00"]')).toBeInViewport();
  await expect(planner.day("2027-01-26").locator('[data-time="04:00"]')).not.toBeInViewport();
});

test("a full hour grows, so that no card covers another", async ({ planner }) => {
  const title = "A title that is long enough to take both of a card's lines";
  const ids = await planner.seed(...["09:00", "09:30", "09:45", "10:00"].map((time) => ({ title, date: "2027-01-19", time })));
  await planner.open("/week/2027-01-18");
  const boxes = await Promise.all(ids.map((id) => planner.card(id).boundingBox()));
  expect(boxes.slice(1).map((box, index) => box.y >= boxes[index].y + boxes[index].height)).toEqual([true, true, true]);
});

test("the list starts with upcoming posts however far ahead, and pages", async ({ planner, page }) => {
  await planner.seed({ title: "Far off", date: "2031-06-02" }, ...crowdedMonth("2032-03", 60));
  await planner.open("/list");
  const cards = page.getByRole("main").locator(planner.cards);
  await expect(cards.first()).toContainText("Far off");
  await expect(cards).toHaveCount(40);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(cards).toHaveCount(61);
});

test("filters narrow the calendar and the tray, and are kept in the address", async ({ planner, page }) => {
  const label = "50% & more+";
  await planner.seed(
    { title: "Both", linkedin: "a", x: "b", labels: [label], date: "2027-01-19" },
    { title: "LinkedIn only", linkedin: "a", labels: [label], date: "2027-01-20" },
    { title: "Wordy draft", x: "x".repeat(292) },
  );
  await planner.open();
  const [cards, choose] = [planner.cards, (name) => page.getByRole("button", { name, exact: true }).click()];
  await choose("Filter");
  await choose("X");
  await expect(cards).toContainText(["Both", "Wordy draft"]);
  await choose(label);
  await expect(cards).toHaveText([/Both/]);
  await page.reload();
  await page.getByRole("link", { name: "List", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Upcoming" })).toBeVisible();
  await expect(cards).toHaveText([/Both/]);
  expect(Object.fromEntries(new URL(page.url()).searchParams)).toEqual({ network: "x", label });

  await planner.open("/month/2027-01?needs=shortening");
  await expect(cards).toHaveText([/Wordy draft\+12/]);
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(cards).toHaveCount(3);
});

test("the palette searches every post and runs actions; a sheet lists the keys", async ({ planner, page }) => {
  await planner.seed({ title: "Years away", linkedin: "Grüße aus München", date: "2030-05-06" });
  await planner.open();
  const run = async (text) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Search posts and actions" }).fill(text);
    await page.keyboard.press("Enter");
  };
  await run("munchen");
  await expect(planner.field("Title")).toHaveValue("Years away");
  await run("week view");
  await expect(page).toHaveURL(/\/week\//);
  await expect(planner.editor).toBeHidden();
  await run("theme dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(19, 19, 22)");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("A day earlier or later");
});

test("a month of 500 posts stays legible, and a full day opens", async ({ planner, page }) => {
  await planner.seed(...crowdedMonth("2027-03", 500));
  await planner.open("/month/2027-03");
  const day = planner.day("2027-03-16");
  await expect(day.getByRole("button", { name: /more/ })).toBeVisible();
  for (const viewport of [{ width: 390, height: 844 }, { width: 1024, height: 700 }, { width: 1440, height: 900 }]) {
    await page.setViewportSize(viewport);
    const spilling = () =>
      [...document.querySelectorAll(".month [data-date] > :is([data-post], button)")].filter((element) => {
        const [inner, outer] = [element.getBoundingClientRect(), element.parentElement.getBoundingClientRect()];
        return inner.bottom > outer.bottom + 1 || inner.right > outer.right + 1 || inner.height < 20;
      }).length;
    await expect.poll(() => page.evaluate(spilling)).toBe(0);
  }

  const shown = await day.locator("[data-post]").count();
  await day.getByRole("button", { name: `+${16 - shown} more` }).click();
  const last = day.getByRole("group").locator("[data-post]").nth(15);
  const id = await last.getAttribute("data-post");
  await planner.drag(last, planner.day("2027-03-06"));
  await expect(planner.card(id, planner.day("2027-03-06"))).toBeVisible();
});

test("an empty plan offers ways in, and a failed load a retry", async ({ planner, page }) => {
  await planner.open();
  await expect(page.getByRole("region", { name: "Nothing planned yet" })).toContainText("Plan 5 posts");
  await planner.seed({ title: "In June", date: "2027-06-08" });
  await expect(page.getByRole("region", { name: "Nothing planned yet" })).toBeHidden();

  await page.route("**/api/months/2027-06", (route) => route.abort(), { times: 1 });
  await planner.open("/week/2027-06-08");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(planner.day("2027-06-08")).toContainText("In June");
});

test("a change reaches ten tabs without a reload, also once the one that holds the stream has closed", async ({ planner, context, server }) => {
  const [id] = await planner.seed({ title: "Shared", date: "2027-01-19" });
  const tabs = [];
  while (tabs.length < 10) {
    tabs.push(new Planner(await context.newPage(), server));
    await tabs.at(-1).open();
  }
  await tabs[0].drag(tabs[0].card(id), tabs[0].day("2027-01-23"));
  for (const tab of tabs) await expect(tab.card(id, tab.day("2027-01-23"))).toBeVisible();

  await tabs.pop().page.close({ runBeforeUnload: true });
  server.run(["settings", "set", "timezone", "Asia/Kathmandu"]);
  for (const tab of tabs) await expect(tab.card(id)).toContainText("14:15");
});
