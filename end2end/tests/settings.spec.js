// The team's settings, and what each changes.
import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "../support/fixtures.js";
import { WEBINAR } from "../support/tools.js";

test("a new zone keeps every post's instant, and the week starts on the chosen day", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-02-01", time: "08:30" });
  await planner.open("/settings");
  await page.getByLabel("Time zone").selectOption("America/Los_Angeles");
  await page.getByLabel("The week starts on").selectOption("Sunday");
  await page.keyboard.press("Escape");
  await expect(planner.card(id, planner.day("2027-01-31"))).toContainText("23:30");
  await expect(planner.days.first()).toHaveAttribute("data-date", "2026-12-27");
  expect((await server.stored(id)).schedule.utc).toBe("2027-02-01T07:30:00Z");
});

test("an account that is added reaches the editor, the previews and the tools", async ({ planner, page }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open("/settings/accounts");
  const account = (name) => page.getByRole("region", { name: `Account on ${name}` });
  await account("X").getByLabel("Paid account").check();
  await page.getByLabel("Network").selectOption("Mastodon");
  await page.getByRole("button", { name: "Add account" }).click();
  const values = { "Account name": "Example Ltd", Handle: "@example", Server: "https://social.example/", "Character limit": "1000" };
  for (const [name, value] of Object.entries(values)) {
    await account("Mastodon").getByLabel(name).fill(value);
    await page.keyboard.press("Enter");
  }
  await expect(account("Mastodon").getByLabel("Server")).toHaveValue("social.example");
  await page.keyboard.press("Escape");

  const schema = async () => JSON.stringify((await page.webmcp.tools()).find((tool) => tool.name === "create_post"));
  await expect.poll(schema).toContain("Up to 1,000 characters");
  await planner.card(id).click();
  await planner.field("Mastodon").fill("Hello @friend@far.example");
  await expect(planner.editor).toContainText("13 / 1,000");
  await expect(planner.editor).toContainText("/ 25,000");
  await expect(page.getByRole("article", { name: "Preview on Mastodon" })).toContainText("Example Ltd@example");
  await planner.editor.getByRole("button", { name: "Post it…" }).click();
  await expect(page.getByRole("link", { name: "Open in Mastodon" })).toHaveAttribute("href", /^https:\/\/social\.example\/share\?text=Hello/);
});

test("slots show on the calendar, and the next free one is one click", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR, { title: "Taken", date: "2027-01-12", time: "14:00" });
  await planner.open("/settings/slots");
  await page.getByRole("button", { name: "Remove Tuesday 09:30" }).click();
  await page.getByRole("button", { name: "Add slot" }).click();
  await expect(page.getByRole("button", { name: "Remove Friday 14:00" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(planner.day("2027-01-13").getByRole("button", { name: "Free slot" })).toHaveText(["09:30", "14:00"]);
  await planner.card(id).click();
  await page.getByRole("button", { name: "Next free slot" }).click();
  await expect.poll(async () => (await server.stored(id)).schedule).toMatchObject({ date: "2027-01-13", time: "09:30" });
});

test("a label is put on a post, recoloured, renamed and removed", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" }, { title: "Other", labels: ["Events"] });
  const labels = async () => (await server.stored(id)).labels;
  await planner.open(`/post/${id}`);
  await planner.editor.getByRole("button", { name: "Labels" }).click();
  await page.getByRole("checkbox", { name: "Events" }).check();
  await expect.poll(labels).toEqual(["Events"]);

  await planner.open("/settings/labels");
  await page.getByLabel("Colour of Events").selectOption("green");
  await expect(planner.card(id)).toHaveCSS("background-color", "rgb(227, 243, 234)");
  await page.getByLabel("Name of Events").fill("Webinars");
  await page.keyboard.press("Enter");
  await expect.poll(labels).toEqual(["Webinars"]);
  await page.getByRole("button", { name: "Remove Webinars" }).click();
  await expect.poll(labels).toEqual([]);
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect.poll(labels).toEqual(["Webinars"]);
});

test("an admin sees the last backup, and a banner when one fails", async ({ planner, page }) => {
  await expect.poll(() => readdir(planner.server.folder, { recursive: true })).toContain("backups/daily-2027-01-12.backup");
  await planner.open("/settings/health");
  await expect(page.getByText("All is well.")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "Last good backup" })).toContainText("1 daily backup");

  const backups = join(planner.server.folder, "backups");
  await rm(backups, { recursive: true });
  await writeFile(backups, "A file is in the folder’s place.");
  await planner.server.restart({ at: "2027-01-13T07:00:00Z" });
  await expect.poll(async () => (await fetch(`${planner.server.url}/readyz`)).text()).toBe("backup_failed\n");
  await planner.open();
  await page.getByRole("status").filter({ hasText: "Today’s backup failed" }).getByRole("link", { name: "Details" }).click();
  await expect(page.getByRole("dialog", { name: "Settings" })).toContainText("The cause:");
});
