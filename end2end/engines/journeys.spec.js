// The main journeys, in Firefox and WebKit. The Chromium tests have the details.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Key } from "selenium-webdriver";
import { ADA, PASSWORD } from "../support/server.js";
import { expect, test } from "./support/fixtures.js";

const PICTURE = fileURLToPath(new URL("../../docs/pictures/month.png", import.meta.url));

test("the printed link sets up the team, and its admin signs out and in", async ({ visitor: tab, newServer: server }) => {
  await server.start();
  await tab.driver.get(await server.printedLink());
  await tab.label(/^Time zone/).expectValue("Europe/Berlin");
  await tab.label(/^Name/).type(ADA.name);
  await tab.label(/^Email/).type(ADA.email);
  await tab.label(/^Password/).type(PASSWORD);
  await tab.button("Create account").click();
  await tab.day("2027-01-13").expectText("What we shipped this month");

  await tab.expectReady();
  await tab.button("Account").click();
  await tab.button("Sign out").click();
  await tab.role("heading", "Sign in").expectVisible();
  await tab.driver.navigate().refresh();
  await tab.label(/^Email/).type(ADA.email);
  await tab.label(/^Password/).type(PASSWORD, Key.ENTER);
  await tab.tray.expectText("Webinar: planning a launch");
});

test("a typed post is saved, and is there after a reload", async ({ tab, server }) => {
  await tab.open();
  await tab.button("New post").click();
  await tab.field("Title").expectVisible();
  await tab.press("Q&A <live>", Key.ENTER, "First line", Key.ENTER, "Second linr", Key.BACK_SPACE, "e");
  await tab.field("X").type("Short and sweet");
  await tab.editor.expectText("15 / 280");
  await tab.expectSaved();

  await tab.reload();
  await tab.field("Title").expectValue("Q&A <live>");
  await tab.field("LinkedIn").expectValue("First line\nSecond line");
  const [{ id }] = (await server.call("list_posts")).data.posts;
  expect((await server.stored(id)).copy).toEqual({ linkedin: "First line\nSecond line", x: "Short and sweet" });
  await tab.press(Key.ESCAPE);
  await tab.editor.expectCount(0);
  await tab.tray.card(id).expectText("Q&A <live>");
});

test("a card is dragged to another day, and that is undone", async ({ tab, server, seed }) => {
  const id = await seed({ title: "Mover", date: "2027-01-19", time: "09:00" });
  const expectOn = async (date) => {
    await tab.day(date).card(id).expectVisible();
    await expect.poll(async () => (await server.stored(id)).schedule).toMatchObject({ date, time: "09:00" });
  };
  await tab.open();
  await tab.drag(tab.card(id), tab.day("2027-01-23"));
  await expectOn("2027-01-23");
  await tab.editor.expectCount(0);
  await tab.toasts.role("button", "Undo").click();
  await expectOn("2027-01-19");
});

test("months turn, the week and the list show, and Back and Forward retrace them", async ({ tab, seed }) => {
  const [near, far] = [await seed({ title: "Near", date: "2027-01-14" }), await seed({ title: "Far", date: "2027-02-16" })];
  const expectView = async (address, heading, cards) => {
    await tab.expectAddress(address);
    await tab.role("heading", heading).expectVisible();
    for (const id of cards) await tab.card(id).expectVisible();
    await tab.cards.expectCount(cards.length);
  };
  const january = [/\/month\/2027-01$/, "January 2027", [near]];
  const week = [/\/week\/2027-01-11$/, /^11\D+17 Jan 2027$/, [near]];
  const list = [/\/list$/, "Upcoming", [near, far]];
  await tab.open();
  await tab.button("Next").click();
  await expectView(/\/month\/2027-02$/, "February 2027", [far]);
  await tab.button("Previous").click();
  await expectView(...january);
  await tab.role("link", "Week").click();
  await expectView(...week);
  await tab.role("link", "List").click();
  await expectView(...list);

  await tab.driver.navigate().back();
  await expectView(...week);
  await tab.driver.navigate().back();
  await expectView(...january);
  await tab.driver.navigate().forward();
  await expectView(...week);
});

test("a day with room for four posts shows four, and fewer in a lower window", async ({ tab, seed }) => {
  for (const time of ["09:00", "10:00", "11:00", "12:00"]) await seed({ title: `At ${time}`, date: "2027-01-19", time });
  const day = tab.day("2027-01-19");
  await tab.open();
  await day.css("[data-post]").expectCount(4);
  await tab.resize(1440, 600);
  await day.role("button", /^\+\d/).expectVisible();
  await tab.resize(1440, 900);
  await day.css("[data-post]").expectCount(4);
});

test("the week scrolls to its last hour", async ({ tab, seed }) => {
  const id = await seed({ title: "Late", date: "2027-01-19", time: "23:00" });
  await tab.open("/week/2027-01-18");
  await tab.wheelTo(tab.card(id));
});

test("a long list scrolls to its last post", async ({ tab, seed }) => {
  let last;
  for (let day = 13; day <= 28; day++) last = await seed({ title: `On day ${day}`, date: `2027-01-${day}` });
  await tab.open("/list");
  await tab.wheelTo(tab.card(last));
});

test("a filter narrows the calendar, and the palette finds a post elsewhere", async ({ tab, seed }) => {
  const news = await seed({ title: "News", labels: ["press"], date: "2027-01-19" });
  await seed({ title: "Other", date: "2027-01-20" });
  await seed({ title: "Years away", copy: { linkedin: "Grüße aus München" }, date: "2030-05-06" });
  await tab.open();
  await tab.cards.expectCount(2);
  await tab.button("Filter").click();
  await tab.button("press").click();
  await tab.expectAddress(/\?label=press$/);
  await tab.cards.expectCount(1);
  await tab.card(news).expectVisible();
  await tab.press(Key.ESCAPE);

  await tab.pressWithControl("k");
  await tab.role("combobox", "Search posts and actions").type("munchen");
  await tab.role("option", /Years away/).expectVisible();
  await tab.press(Key.ENTER);
  await tab.field("Title").expectValue("Years away");
});

test("changes made elsewhere arrive in the calendar and in the open editor", async ({ tab, server, seed }) => {
  const id = await seed({ title: "Shared", date: "2027-01-19" });
  await tab.open();
  await tab.day("2027-01-19").card(id).expectVisible();
  const { revision } = (await server.call("schedule_post", { id, date: "2027-01-22" })).data.post;
  await tab.day("2027-01-22").card(id).click();
  await tab.field("Title").expectValue("Shared");
  expect(await server.call("update_post", { id, revision, title: "Renamed elsewhere" })).toMatchObject({ ok: true });
  await tab.field("Title").expectValue("Renamed elsewhere");
});

test("a press outside closes a popover, and does nothing else", async ({ tab, seed }) => {
  await seed({ title: "Any", date: "2027-01-19" });
  await tab.open();
  await tab.button("Account").click();
  await tab.button("Sign out").expectVisible();
  await tab.day("2027-01-16").click();
  await tab.button("Sign out").expectCount(0);
  await tab.editor.expectCount(0);

  // With nothing open, the same kind of press starts a post.
  await tab.day("2027-01-23").click();
  await tab.editor.label("Date").expectValue("2027-01-23");
});

test("text typed while the server is stopped is kept, and saved when it is back", async ({ tab, server, seed }) => {
  const id = await seed({ title: "Offline", copy: { x: "Before" } });
  await tab.open(`/post/${id}`);
  await tab.field("X").expectValue("Before");
  await server.kill();
  await tab.field("X").type(Key.END, " and during");
  await tab.editor.expectText("Not saved: the server is away; kept here");

  // Leaving the page shows that the browser's storage holds the text.
  await tab.driver.get("about:blank");
  await server.start();
  await tab.open(`/post/${id}`);
  await expect.poll(async () => (await server.stored(id)).copy.x).toBe("Before and during");

  await tab.expectSaved();
  await server.kill();
  await tab.field("X").type(Key.END, ", twice");
  await tab.editor.expectText("Not saved");
  await server.start();
  await expect.poll(async () => (await server.stored(id)).copy.x, { timeout: 30_000 }).toBe("Before and during, twice");
  await tab.expectSaved();
});

test("an image is uploaded, described and previewed", async ({ tab, server, seed }) => {
  const id = await seed({ title: "Pictured" });
  await tab.open(`/post/${id}`);
  await tab.editor.label(/Add image/).choose(PICTURE);
  await tab.field("Alt text").type("A calendar");
  await expect.poll(async () => (await server.stored(id)).images).toEqual([{ alt: "A calendar" }]);
  await tab.reload();
  await tab.role("article", "Preview on X").role("img", "A calendar").expectProperty("naturalWidth", 800);
});

test("a CSV file is previewed and imported", async ({ tab }, info) => {
  const file = info.outputPath("plan.csv");
  writeFileSync(file, "Title,Date,X\nCafé opening,2027-01-20 10:00,Come by\nSome day,,An idea\n");
  await tab.open();
  await tab.role("link", "Import").click();
  await tab.label(/Choose a file/).choose(file);
  await tab.role("group", "Preview").expectText("Café opening");
  await tab.button("Import 2 posts").click();
  await tab.day("2027-01-20").expectText(/Café opening/);
  await tab.tray.expectText("Some day");
});

test("settings change the zone and the first day of the week", async ({ tab, seed }) => {
  const id = await seed({ title: "Early", date: "2027-02-01", time: "08:30" });
  await tab.open();
  await tab.button("Account").click();
  await tab.role("link", "Settings").click();
  await tab.label(/^Time zone/).select("America/Los Angeles");
  await tab.label(/^The week starts on/).select("Sunday");
  await tab.role("dialog", "Settings").role("button", "Close").click();
  await tab.day("2027-01-31").card(id).expectText("23:30");
  await tab.reload();
  await tab.day("2026-12-27").expectVisible();
  await tab.day("2027-01-31").card(id).expectText("23:30");
});

test("the Agent panel says that this browser has no WebMCP", async ({ tab }) => {
  await tab.open();
  await tab.agentButton.expectText("no WebMCP");
  await tab.agentButton.click();
  await tab.panel.expectText("This browser has no WebMCP");
});
