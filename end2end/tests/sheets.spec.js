// Importing a spreadsheet, exporting the plan, and the calendar feed.
import { readFile, writeFile } from "node:fs/promises";
import { expect, test } from "../support/fixtures.js";
import { ODD_SHEET, sample } from "../support/sheets.js";

test("an empty calendar takes a workbook, shows it, and undoes it in one step", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("link", { name: "Import", exact: true }).click();
  await page.getByLabel("Choose a file").setInputFiles(sample("week-blocks.xlsx"));
  const preview = page.getByRole("group", { name: "Preview" });
  await expect(preview).toContainText("Something is coming.");
  await expect(preview).toContainText("Row 10: “after the fair” cannot be read as a date");
  await page.getByLabel("Sheet").selectOption("Read me");
  await expect(preview).toContainText("does not look like a table of posts");
  await page.getByLabel("Sheet").selectOption("March");
  await page.getByRole("button", { name: "Import 3 posts" }).click();

  await expect(planner.day("2029-03-13")).toContainText("Launch");
  await expect(planner.tray).toContainText("Thanks");
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(planner.cards).toHaveCount(0);
});

test("the preview asks for the date order, and follows the zone, the columns and the network names", async ({ planner, page }) => {
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(ODD_SHEET);
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await page.getByRole("button", { name: "Day first" }).click();
  await expect(page.getByRole("group", { name: "Preview" })).toContainText("Row 3: “Birdsite” is not a network");
  await page.getByLabel("Birdsite").selectOption("X");
  await page.getByLabel("Time zone").selectOption("Europe/London");
  await page.getByLabel("Series").selectOption("Labels");
  await expect(page.getByRole("group", { name: "Preview" }).locator(".chip")).toHaveCount(3);
  await page.getByRole("button", { name: "Import 3 posts" }).click();
  await expect(planner.toasts).toContainText("Imported 3 posts");

  const { posts } = JSON.parse(planner.server.run(["export", "--format", "json"]));
  expect(posts[1]).toMatchObject({ date: "2029-04-03", time: "11:00", labels: ["product"], copy: { linkedin: "Take the <b>tour</b>.", x: "Tour is up." } });
});

test("pasted cells fill an open calendar, add nothing a second time, and can be undone later", async ({ planner, page, context }) => {
  const cells = ["Title\tDate\tX", ...Array.from({ length: 1100 }, (_, n) => `Café ${n}\t${n ? "2028-05-05" : "2027-01-20"}\tHello`)].join("\n");
  const paste = async () => {
    await planner.open("/import");
    await page.evaluate((text) => navigator.clipboard.writeText(text), cells);
    await page.getByLabel("Or paste cells").press("ControlOrMeta+V");
  };
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste();
  await page.getByRole("button", { name: "Import 1,100 posts" }).click();
  await expect(planner.day("2027-01-20")).toContainText("Café 0");
  await paste();
  await expect(page.getByRole("group", { name: "Preview" })).toContainText("Nothing to add");
  await page.getByRole("button", { name: "Choose another file" }).click();
  await page.getByRole("button", { name: "Undo Pasted cells" }).click();
  await expect(planner.toasts).toContainText("1,100 posts");
  await expect(planner.cards).toHaveCount(0);
});

const csv = (text) => ({ name: "plan.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

test("a sheet that has changed is read as before, shows its differences, and updates its posts in one step", async ({ planner, page }) => {
  const sheet = "Topic,Date,Time,Copy,Short version\nTour,2027-01-20,9:00,Take the tour,Tour is up\nJobs,2027-01-21,9:00,We are hiring,Join us\n";
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(csv(sheet));
  await page.getByLabel("Short version").selectOption("X copy");
  await page.getByRole("button", { name: "Import 2 posts" }).click();
  await expect(planner.day("2027-01-20")).toContainText("Tour");

  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(csv(sheet.replace("01-20", "01-27").replace("is up", "is online")));
  await expect(page.getByLabel("Short version")).toHaveValue("x");
  await expect(page.getByText("Read as you chose for these headers before.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Changes" }).locator("ins").first()).toHaveText("online");
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await page.getByLabel("Update the posts").check();
  await page.getByRole("button", { name: "Update 1 post" }).dblclick();
  await expect(planner.day("2027-01-27")).toContainText("Tour");
  await expect(planner.cards).toHaveCount(2);
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(planner.day("2027-01-20")).toContainText("Tour");
});

test("a tie is one click, and corrections outlast a click outside, Escape and the file being saved again", async ({ planner, page }, info) => {
  const path = info.outputPath("plan.csv");
  await writeFile(path, "Date,Time (Pacific),Caption EN,Caption FR\n2027-01-20,9:00,Hello,Bonjour\n");
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(path);
  await page.getByRole("button", { name: "Caption FR (D)" }).click();
  await expect(page.getByLabel("Time zone")).toHaveValue("America/Los_Angeles");

  await page.mouse.click(3, 3);
  const question = page.getByRole("dialog", { name: "Leave without importing?" });
  for (const isAsked of [true, false, true, false, true]) {
    await page.keyboard.press("Escape");
    await expect(question).toBeVisible({ visible: isAsked });
  }
  await question.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Choose another file" }).click();
  await page.getByLabel("Choose a file").setInputFiles(path);
  await expect(page.getByLabel("Caption FR")).toHaveValue("text");
  await writeFile(path, "Saved again, with other words");
  await planner.server.kill();
  await page.getByLabel("Caption EN").selectOption("Title");
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  await planner.server.start();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.getByRole("button", { name: "Import 1 post" }).click();
  await expect(planner.day("2027-01-20")).toContainText("Hello");
  expect(JSON.parse(planner.server.run(["export", "--format", "json"])).posts).toMatchObject([{ time: "18:00", copy: { x: "Bonjour" } }]);
});

test("a sheet's accounts are added, mapped or left out, Instagram is one click, and undo takes it all back", async ({ planner, page }) => {
  const rows = [
    "Title,Date,Time,Platform,Copy",
    "Launch,2027-01-20,9:00,LinkedIn (company page),We are live.",
    "Launch,2027-01-20,12:30,LinkedIn (Maya),Three years in the making.",
    "Launch,2027-01-20,17:00,X (Acme),It is out.",
    "Desks,2027-01-21,10:00,IG,Our desks.",
    "Guest,2027-01-22,10:00,Tom's LinkedIn,A word from Tom.",
  ];
  const on = () => JSON.parse(planner.server.run(["account", "list", "--json"])).flatMap((account) => (account.on ? [account.key] : []));
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(csv(rows.join("\n")));
  const preview = page.getByRole("group", { name: "Preview" });
  await expect(preview).toContainText("adds the accounts LinkedIn (Maya), LinkedIn (Tom) and X (Acme).");
  await page.getByLabel("Account X (Acme)").selectOption("X");
  await page.getByLabel("Account LinkedIn (Tom)").selectOption("Leave out");
  await page.getByLabel("Turn on Instagram").check();
  await expect(preview).toContainText("adds the accounts LinkedIn (Maya) and Instagram.");
  await expect(preview).toContainText("Row 6: LinkedIn (Tom) is left out");
  await page.getByRole("button", { name: "Import 2 posts" }).click();

  await expect(planner.day("2027-01-21")).toContainText("Desks");
  expect(on()).toEqual(["linkedin", "linkedin_maya", "x", "instagram"]);
  const [launch] = JSON.parse(planner.server.run(["export", "--format", "json"])).posts;
  expect(launch).toMatchObject({ time: "09:00", times: { linkedin_maya: "12:30", x: "17:00" }, copy: { linkedin: "We are live.", x: "It is out." } });
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(planner.cards).toHaveCount(0);
  await expect.poll(on).toEqual(["linkedin", "x"]);
});

test("hidden rows are listed, and come in when asked for", async ({ planner, page }) => {
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles(sample("hidden-rows.xlsx"));
  await expect(page.getByRole("group", { name: "Preview" })).toContainText("Row 3: It is hidden in the sheet.");
  await page.getByLabel("Include 1 hidden row").check();
  await expect(page.getByRole("button", { name: "Import 2 posts" })).toBeEnabled();
});

test("the export follows the calendar's filter and a range of days, and the feed works without a cookie until it is turned off", async ({ planner, page, request }) => {
  await planner.seed({ title: "Kept", x: "a", labels: ["news"], date: "2027-01-20" }, { title: "Other", x: "b" });
  await planner.open("/month/2027-01?label=news");
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("link", { name: "Export and feed" }).click();
  const titles = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download JSON" }).click()]);
    return JSON.parse(await readFile(await download.path(), "utf8")).posts.map((post) => post.title);
  };
  expect(await titles()).toEqual(["Kept"]);
  await page.getByLabel("Only the posts").uncheck();
  expect(await titles()).toEqual(["Kept", "Other"]);
  await page.getByLabel("First day").fill("2027-01-20");
  await expect(page.getByText("Drafts have no date")).toBeVisible();
  expect(await titles()).toEqual(["Kept"]);
  await page.getByLabel("First day").fill("2027-01-21");
  expect(await titles()).toEqual([]);

  await page.getByRole("button", { name: "Make my feed address" }).click();
  const address = await page.getByText(/\/feed\/pb_/).innerText();
  expect(await (await request.get(address)).text()).toContain("DTSTART:20270120T083000Z");
  await page.getByRole("button", { name: "Turn off" }).click();
  await page.getByRole("button", { name: "Turn it off" }).click();
  await expect(page.getByRole("button", { name: "Make my feed address" })).toBeVisible();
  expect((await request.get(address)).status()).toBe(404);
});
