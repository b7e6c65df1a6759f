// Moving posts by mouse, touch, keyboard and menu.
import { expect, test } from "../support/fixtures.js";
import { deferred } from "../support/tools.js";

const POST = { title: "Mover", x: "Hello", date: "2027-01-19", time: "09:00" };

async function expectAt(planner, id, date, time) {
  await expect(planner.card(id, planner.day(date))).toBeVisible();
  await expect.poll(async () => (await planner.server.stored(id)).schedule).toMatchObject({ date, time });
}

test("a drag keeps the time of day, shows at once, and can be undone", async ({ planner, page }) => {
  const [id] = await planner.seed(POST);
  await planner.open();
  const held = deferred();
  await page.route("**/api/commands", (route) => held.resolve(route), { times: 1 });
  await planner.drag(planner.card(id), planner.day("2027-01-23"));
  await expect(planner.card(id, planner.day("2027-01-23"))).toContainText("09:00");
  await expect(planner.editor).toBeHidden();
  await (await held.promise).continue();

  await expectAt(planner, id, "2027-01-23", "09:00");
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expectAt(planner, id, "2027-01-19", "09:00");
});

test("Ctrl+Z undoes the latest move, even while it is being saved", async ({ planner, page }) => {
  const [first, second] = await planner.seed(POST, { ...POST, title: "Second", date: "2027-01-20" });
  await planner.open();
  await planner.card(first).getByRole("link").press("Shift+ArrowDown");
  await expectAt(planner, first, "2027-01-26", "09:00");
  const held = deferred();
  await page.route("**/api/commands", (route) => held.resolve(route), { times: 1 });
  await planner.card(second).getByRole("link").press("Shift+ArrowDown");
  await page.keyboard.press("Control+z");
  await (await held.promise).continue();

  await expect(planner.toasts).toContainText("Undid the change to “Second”");
  await expectAt(planner, second, "2027-01-20", "09:00");
  await expectAt(planner, first, "2027-01-26", "09:00");
  await expect(planner.card(second).getByRole("link")).toBeFocused();
});

test("dragged over a clock change, 09:00 stays 09:00", async ({ planner, server }) => {
  const [id] = await planner.seed({ ...POST, date: "2027-03-26" });
  expect((await server.stored(id)).schedule.utc).toBe("2027-03-26T08:00:00Z");
  await planner.open("/month/2027-03");
  await planner.drag(planner.card(id), planner.day("2027-03-30"));
  await expectAt(planner, id, "2027-03-30", "09:00");
  expect((await server.stored(id)).schedule.utc).toBe("2027-03-30T07:00:00Z");
});

test("between the tray and the calendar; the past and Escape refuse", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ title: "Draft" });
  await planner.open();
  await planner.drag(planner.card(id), planner.day("2027-01-05"));
  await expect(planner.toasts).toContainText("is in the past");
  await expect(planner.card(id, planner.tray)).toBeVisible();

  await planner.card(id).hover();
  await page.mouse.down();
  await page.mouse.move(800, 600, { steps: 3 });
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect((await server.stored(id)).revision).toBe(1);

  await planner.drag(planner.card(id), planner.day("2027-01-20"));
  await expectAt(planner, id, "2027-01-20", "09:30");
  await planner.drag(planner.card(id), planner.tray);
  await expect(planner.card(id, planner.tray)).toBeVisible();
});

test("between hours in the week, onto a free slot, and between days in the list", async ({ planner, page }) => {
  const [id] = await planner.seed({ ...POST, time: "09:15" }, { title: "Later", date: "2027-01-28" });
  await planner.open("/week/2027-01-18");
  const hour = (date, time) => planner.day(date).locator(`[data-time="${time}"]`);
  await planner.drag(planner.card(id), hour("2027-01-23", "09:00"));
  await expectAt(planner, id, "2027-01-23", "09:15");
  await planner.drag(planner.card(id), hour("2027-01-20", "14:00"));
  await expectAt(planner, id, "2027-01-20", "14:00");
  await planner.drag(planner.card(id), planner.day("2027-01-21").getByRole("button", { name: "Free slot" }));
  await expectAt(planner, id, "2027-01-21", "09:30");

  await page.getByRole("link", { name: "List", exact: true }).click();
  await planner.drag(planner.card(id), planner.day("2027-01-28"));
  await expectAt(planner, id, "2027-01-28", "09:30");
  await expect(planner.toasts).toContainText("Moved “Mover” to Thu 28 Jan");
});

test("a whole post is written, scheduled and moved by keyboard alone", async ({ planner, page, server }) => {
  await planner.open();
  const { keyboard } = page;
  const tabTo = async (target, key = "Tab") => {
    await expect(async () => {
      await keyboard.press(key);
      await expect(target).toBeFocused({ timeout: 50 });
    }).toPass({ intervals: [0] });
  };
  await keyboard.press("n");
  await expect(planner.field("Title")).toBeFocused();
  await keyboard.type("By keyboard\nFor LinkedIn");
  await tabTo(planner.field("X"));
  await keyboard.type("For X");
  await tabTo(planner.editor.getByRole("button", { name: "Next free slot" }), "Shift+Tab");
  await keyboard.press("Enter");
  const id = planner.openId;
  await expectAt(planner, id, "2027-01-12", "09:30");
  await keyboard.press("Escape");

  const link = planner.card(id).getByRole("link");
  await tabTo(link);
  await keyboard.press("Shift+ArrowRight");
  await expectAt(planner, id, "2027-01-13", "09:30");
  for (const date of ["2027-01-20", "2027-01-27", "2027-02-03"]) {
    await expect(link).toBeFocused();
    await keyboard.press("Shift+ArrowDown");
    await expectAt(planner, id, date, "09:30");
  }
  await expect(planner.toasts.getByRole("status")).toContainText("Moved “By keyboard” to Wed 3 Feb, 09:30");
  await keyboard.press("m");
  await tabTo(page.getByRole("dialog").getByRole("button", { name: "Drafts" }));
  await keyboard.press("Enter");
  await expect(planner.card(id, planner.tray).getByRole("link")).toBeFocused();
  await keyboard.press("Control+z");
  await expectAt(planner, id, "2027-02-03", "09:30");
  expect((await server.stored(id)).copy).toEqual({ linkedin: "For LinkedIn", x: "For X" });
});

test("Move to… takes a date, and keeps a refused one to be corrected", async ({ planner, page }) => {
  const [id] = await planner.seed(POST);
  await planner.open();
  await planner.card(id).click({ button: "right" });
  const dialog = page.getByRole("dialog", { name: "Move to…" });
  await dialog.getByLabel("Date").fill("2027-03-28");
  await dialog.getByLabel("Time").fill("02:30");
  await dialog.getByRole("button", { name: "Move", exact: true }).click();
  await expect(dialog.getByRole("alert")).toContainText("The clocks skip");
  await dialog.getByLabel("Time").fill("03:00");
  await page.keyboard.press("Enter");
  await expect(dialog).toBeHidden();
  await planner.toasts.getByRole("button", { name: "Show" }).click();
  await expectAt(planner, id, "2027-03-28", "03:00");
});

test("several posts are shifted, labelled and deleted together", async ({ planner, page, server }) => {
  const [one, two, bystander] = await planner.seed(POST, { ...POST, date: "2027-01-20", time: "15:00" }, { ...POST, time: "11:00" });
  await planner.open();
  await planner.card(one).click({ modifiers: ["Shift"] });
  await planner.card(two).click();
  const bar = page.getByRole("region", { name: "Selected posts" });
  await expect(bar).toContainText("2 selected");
  await bar.getByRole("button", { name: "+1 day" }).click();
  await expectAt(planner, two, "2027-01-21", "15:00");
  await planner.drag(planner.card(one), planner.day("2027-01-14"));
  await expectAt(planner, one, "2027-01-14", "09:00");
  await expectAt(planner, two, "2027-01-15", "15:00");

  await bar.getByRole("button", { name: "Label" }).click();
  await page.getByLabel("Find or make a label").fill("spring");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await server.call("list_posts", { label: "spring" })).data.total).toBe(2);
  await page.keyboard.press("Escape");
  await bar.getByRole("button", { name: "Delete" }).click();
  await expect(planner.cards).toHaveCount(1);
  await expect(planner.toasts).toContainText("Moved 2 posts to the trash");
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(planner.cards).toHaveCount(3);
  expect((await server.stored(bystander)).revision).toBe(1);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("the list is the default, and its menu moves a post", async ({ planner, page }) => {
    const [id] = await planner.seed(POST);
    await planner.open();
    await expect(page).toHaveURL(/\/list$/);
    await planner.card(id).getByRole("button", { name: "Move to…" }).tap();
    await page.getByRole("button", { name: "A week later" }).tap();
    await expectAt(planner, id, "2027-01-26", "09:00");
  });

  test("a held finger drags, and a quick one does not", async ({ planner, page, context, server }) => {
    const [id] = await planner.seed(POST);
    await planner.open("/month/2027-01");
    const session = await context.newCDPSession(page);
    const touch = async (type, locator) => {
      const box = await locator?.boundingBox();
      const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await planner.card(id).waitFor();
    await touch("touchStart", planner.card(id));
    await expect(planner.card(id)).toHaveAttribute("data-lifted");
    await touch("touchMove", planner.day("2027-01-21"));
    await touch("touchMove", planner.day("2027-01-28"));
    await touch("touchEnd");
    await expectAt(planner, id, "2027-01-28", "09:00");

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 1000);
    await touch("touchStart", planner.card(id));
    await touch("touchMove", planner.day("2027-01-14"));
    await page.clock.resume();
    await touch("touchEnd");
    await planner.card(id, planner.day("2027-01-28")).tap();
    await expect(planner.field("Title")).toHaveValue("Mover");
    expect((await server.stored(id)).revision).toBe(2);
  });

  test("goes on dragging a card that has left the page", async ({ planner, page }) => {
    const [id] = await planner.seed({ title: "Mover", date: "2027-01-19", time: "09:00" });
    await planner.open("/month/2027-01");
    const session = await page.context().newCDPSession(page);
    const touch = async (type, locator) => {
      const box = await locator?.boundingBox();
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: box ? [{ x: box.x + 9, y: box.y + 9 }] : [] });
    };
    await touch("touchStart", planner.card(id));
    await expect(planner.card(id)).toHaveAttribute("data-lifted");
    await page.keyboard.press("j");
    await touch("touchMove", planner.day("2027-02-12"));
    await touch("touchMove", planner.day("2027-02-19"));
    await touch("touchEnd");
    await expectAt(planner, id, "2027-02-19", "09:00");
  });
});
