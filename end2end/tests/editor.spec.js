// Writing a post: copy, counters, previews, images, and the trash.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { WEBINAR } from "../support/tools.js";

const preview = (planner, network) => planner.editor.getByRole("article", { name: `Preview on ${network}` });

test("copy is kept byte for byte through reopening and saving again", async ({ planner, page, server }) => {
  const text = " Q&A <live> isn't far\n\n\tcafe\u0301 &amp; שלום ";
  await planner.open();
  await page.getByRole("button", { name: "New post" }).click();
  await planner.field("LinkedIn").fill(text);
  await planner.expectSaved();
  await page.reload();
  await expect(planner.field("LinkedIn")).toHaveValue(text);
  await planner.editor.getByRole("button", { name: "Start from the LinkedIn copy" }).click();
  await expect(planner.field("X")).toBeFocused();
  await planner.expectSaved();
  expect((await server.stored(planner.openId)).copy).toEqual({ linkedin: text, x: text });
});

test("the counter counts as X does, agrees with the tools, and marks what is past the limit", async ({ planner }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const link = `https://example.com/${"p".repeat(100)}`;
  for (const [text, used] of [[`${"a".repeat(250)} ${link}`, 274], ["cafe\u0301 👨‍👩‍👧‍👦 日本語", 14], ["README.md", 23]]) {
    await planner.field("X").fill(text);
    await expect(planner.editor.getByText(`${used} / 280`, { exact: true })).toBeVisible();
    expect((await planner.call("get_post", { id })).data.post.length.x).toEqual({ used, limit: 280 });
  }
  await planner.field("X").fill(`${"a".repeat(279)} too long`);
  await expect(planner.editor.getByText("Too long", { exact: true })).toBeVisible();
  await expect(planner.editor.locator(".excess")).toHaveAttribute("data-text", "too long");
});

test("a thread is counted and previewed part by part; LinkedIn folds", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "Thread", x: "a".repeat(200), linkedin: "One\nTwo\nThree\nBelow the fold" });
  await planner.open(`/post/${id}`);
  await planner.editor.getByRole("button", { name: "Add to thread" }).click();
  await expect(planner.field("X")).toBeFocused();
  await page.keyboard.type("second");
  await expect(planner.editor).toContainText("2 parts: 200 · 6");
  await expect(preview(planner, "X").locator(".preview-text")).toHaveText(["a".repeat(200), "second"]);

  await expect(async () => {
    await page.keyboard.press("Control+z");
    await expect(planner.field("X")).toHaveValue("a".repeat(200), { timeout: 50 });
  }).toPass({ intervals: [0], timeout: 10_000 });

  await expect(preview(planner, "LinkedIn")).not.toContainText("Below the fold");
  await preview(planner, "LinkedIn").getByRole("button", { name: "…more" }).click();
  await expect(preview(planner, "LinkedIn")).toContainText("Below the fold");
});

test("a date can be typed, refused, corrected and taken off", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const schedule = async () => (await server.stored(id)).schedule;
  await planner.editor.getByLabel("Date").focus();
  // Day and month are the same, so this holds whichever the browser puts first.
  await page.keyboard.type("02022027\n");
  await expect.poll(schedule).toMatchObject({ date: "2027-02-02", time: "09:30" });
  await planner.editor.getByLabel("Time").fill("07:00");
  await planner.editor.getByLabel("Date").fill("2027-01-12");
  await expect(planner.editor.getByRole("alert")).toContainText("is in the past");
  await planner.editor.getByLabel("Time").fill("17:00");
  await expect.poll(schedule).toMatchObject({ date: "2027-01-12", time: "17:00" });
  await planner.editor.getByRole("button", { name: "Back to drafts" }).click();
  await expect.poll(schedule).toBeNull();
});

test("typing a date is one change, and a refused one moves nothing", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-25" });
  const type = async (keys) => {
    await planner.card(id).getByRole("link").press("Enter");
    await planner.editor.getByLabel("Date").focus();
    await page.keyboard.type(keys);
    await page.keyboard.press("Escape");
  };
  await planner.open();
  await type("12122026");
  await expect(planner.toasts).toContainText("2026-12-12 09:30 is in the past");
  await expect(planner.card(id).getByRole("link")).toBeFocused();
  await type("0303");
  await expect.poll(() => server.stored(id)).toMatchObject({ revision: 2, schedule: { date: "2027-03-03" } });
  await expect(planner.toasts).toContainText(/Moved.*Undo/);
});

test("images come by picker, paste and drop, with alt text and an order", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const rows = planner.editor.getByRole("region", { name: "Media" }).getByRole("listitem");
  const deliver = async (kind, colour) =>
    planner.field("X").evaluate(
      (field, [name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], "picture"));
        const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        field.dispatchEvent(name === "paste" ? new ClipboardEvent(name, options) : new DragEvent(name, options));
      },
      [kind, [...(await picture(page, colour)).buffer]],
    );
  await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "red"));
  await expect(rows).toHaveCount(1);
  await deliver("paste", "green");
  await expect(rows).toHaveCount(2);
  await deliver("drop", "blue");
  await expect(rows).toHaveCount(3);
  const fake = { name: "fake.png", mimeType: "image/png", buffer: Buffer.from("<svg onload='alert(1)'/>") };
  await planner.editor.getByLabel("Add image").setInputFiles(fake);
  await expect(planner.toasts).toContainText("“fake.png” was not added");

  for (const [index, alt] of ["Red", "Green", "Blue"].entries()) await planner.field("Alt text").nth(index).fill(alt);
  await rows.nth(2).getByRole("button", { name: "Move earlier" }).click();
  await rows.first().getByRole("button", { name: "Remove image" }).click();
  await expect.poll(async () => (await server.stored(id)).images).toEqual([{ alt: "Blue" }, { alt: "Green" }]);
  await page.reload();
  await expect(preview(planner, "X").getByRole("img", { name: "Blue" })).toHaveJSProperty("naturalWidth", 800);
});

test("a post is duplicated, deleted, and restored from the trash", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, labels: ["events"], date: "2027-01-19" });
  await planner.open(`/post/${id}`);
  const choose = async (name) => {
    await planner.editor.getByRole("button", { name: "More actions" }).click();
    await planner.editor.getByRole("button", { name, exact: true }).click();
  };
  await planner.field("X").fill("Just typed");
  await choose("Duplicate");
  await expect(page).not.toHaveURL(new RegExp(id));
  const twin = planner.openId;
  await expect.poll(() => server.stored(twin)).toMatchObject({ status: "draft", labels: ["events"], copy: { x: "Just typed" } });

  await choose("Delete");
  await expect(planner.card(twin)).toHaveCount(0);
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("link", { name: "Trash" }).click();
  await page.getByRole("button", { name: `Restore ${WEBINAR.title}` }).click();
  await expect(page.getByText("The trash is empty")).toBeVisible();
  await expect(planner.card(twin, planner.tray)).toBeVisible();
});
