// A narrow screen, a finger and a 12-hour clock.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { BEN } from "../support/server.js";
import { WEBINAR } from "../support/tools.js";

test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, locale: "en-US" });

const sizes = (locator) => locator.evaluateAll((all) => all.filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect().toJSON()));
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

async function expectToFit(page) {
  const scrolling = await page.locator("html, dialog, dialog *").evaluateAll((all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth + 1 && one.matches("html, .modal-body, .settings-section")).map((one) => one.className),
  );
  expect(scrolling).toEqual([]);
  for (const { width, height } of await sizes(page.locator(".button, .segments > *, select"))) expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
}

test("a due post opens at its posting controls, which no toast covers", async ({ planner, page }) => {
  await planner.seed({ ...WEBINAR, linkedin: "A line.\n".repeat(30), date: "2027-01-12", time: "12:45" });
  await planner.open();
  await expectToFit(page);
  await page.getByRole("region", { name: "Due to post" }).getByRole("link").tap();
  await expect(planner.editor.getByRole("link", { name: "Open in LinkedIn" })).toBeInViewport();
  await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "teal"));
  const download = planner.editor.getByRole("link", { name: "Download image 1" });
  await download.waitFor();
  await expectToFit(page);
  await planner.editor.getByRole("button", { name: "Mark as posted" }).last().tap();
  await expect(planner.toasts).toContainText("Marked as posted");
  await download.scrollIntoViewIfNeeded();
  await expect(download).toBeInViewport({ ratio: 1 });
  expect(overlap((await sizes(download))[0], (await sizes(planner.toasts))[0])).toBe(false);
});

test("a month's titles can be read, and a hold with a tremor selects", async ({ planner, page, context }) => {
  const { data } = await planner.server.call("plan_posts", { posts: [{ title: WEBINAR.title, copy: { x: "a" }, date: "2027-01-19" }] });
  await planner.open("/month/2027-01");
  const card = planner.card(data.posts[0].id);
  await expect(card.locator(".card-title")).toHaveCSS("font-size", "11px");
  const [[title], [state]] = [await sizes(card.locator(".card-title")), await sizes(card.locator(".card-state"))];
  expect(overlap(title, state)).toBe(false);

  const session = await context.newCDPSession(page);
  const touch = (type, down) => session.send("Input.dispatchTouchEvent", { type, touchPoints: down === undefined ? [] : [{ x: title.x + 9, y: title.y + down }] });
  await touch("touchStart", 5);
  await expect(card).toHaveAttribute("data-lifted");
  await touch("touchMove", 6);
  await touch("touchEnd");
  await expect(page.getByRole("region", { name: "Selected posts" })).toContainText("1 selected");
});

test("a double tap removes one label, and a long name leaves the role readable", async ({ planner, page, server }) => {
  await planner.seed({ ...WEBINAR, labels: ["one", "two", "three"] });
  server.addUser({ ...BEN, name: "Maximiliana-Alexandra von Hohenzollern-Sigmaringen" });
  await planner.open("/settings/labels");
  const bin = await page.getByRole("button", { name: "Remove one" }).boundingBox();
  await page.touchscreen.tap(bin.x + 20, bin.y + 20);
  await page.waitForTimeout(100);
  await page.touchscreen.tap(bin.x + 20, bin.y + 20);
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await expect(page.getByRole("textbox", { name: /Name of/ })).toHaveCount(2);
  await expectToFit(page);

  await page.getByRole("link", { name: "People" }).tap();
  await expect.poll(async () => (await sizes(page.getByLabel(/Role of Max/)))[0]?.width).toBeGreaterThan(70);
  await expectToFit(page);
});

test("a tap outside closes a popover where the browser does not, as on iOS before 18.3", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("group", { name: "Filter", includeHidden: true }).evaluate((popover) => (popover.popover = "manual"));
  await page.getByRole("button", { name: /Filter/ }).tap();
  await page.getByRole("button", { name: "Mine" }).tap();
  await expect(page.locator(":popover-open")).toHaveCount(1);
  await page.getByRole("heading", { level: 1 }).tap();
  await expect(page.locator(":popover-open")).toHaveCount(0);
});
