// A second click or key is harmless, and what cannot be undone asks first.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { BEN } from "../support/server.js";
import { WEBINAR, startCall } from "../support/tools.js";

const team = async (planner) => (await (await planner.page.request.get(`${planner.server.url}/api/session`)).json()).signed_in.team;
const labels = async (planner) => (await team(planner)).settings.labels.map((label) => label.name);

test("in the editor: opening, removing an image and marking as posted", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ title: "Launch", x: "Hello", date: "2027-01-18" });
  await planner.open();
  await planner.doubleClick(planner.card(id));
  await planner.editor.getByLabel("Add image").setInputFiles([await picture(page, "teal"), await picture(page, "navy")]);
  const remove = planner.editor.getByRole("button", { name: "Remove image" });
  await expect(remove).toHaveCount(2);
  await planner.doubleClick(remove.first());
  await planner.editor.getByRole("button", { name: "Posting" }).click();
  await planner.doubleClick(planner.editor.getByRole("button", { name: "Mark as posted" }));
  await planner.expectSaved();
  expect(await server.stored(id)).toMatchObject({ status: "posted", images: [{}] });

  await planner.field("Title").dblclick({ position: { x: 20, y: 12 } });
  await page.keyboard.type("Lift-off");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(planner.field("Title")).toHaveValue("Lift-off");
});

test("on the calendar: a shift is made once, months turn twice, and a held Delete takes one draft", async ({ planner, page, server }) => {
  const [dated, ...drafts] = await planner.seed({ ...WEBINAR, date: "2027-01-19" }, { title: "One" }, { title: "Two" }, { title: "Three" });
  await planner.open();
  await planner.card(dated).click({ modifiers: ["Shift"] });
  await planner.doubleClick(page.getByRole("button", { name: "+1 day" }));
  await expect(planner.toasts).toContainText("Moved");
  expect((await server.stored(dated)).schedule.date).toBe("2027-01-20");
  await page.keyboard.press("Escape");

  await planner.card(drafts[1]).getByRole("link").focus();
  for (let repeat = 0; repeat < 6; repeat++) {
    await page.keyboard.down("Delete");
    await page.waitForTimeout(150);
  }
  await page.keyboard.up("Delete");
  await expect(planner.tray.getByRole("link")).toHaveText([/Three/, /One/]);
  await planner.doubleClick(page.getByRole("button", { name: "Next" }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("March 2027");
});

test("of two questions from an agent, one is answered", async ({ planner, page, server }) => {
  const ids = await planner.seed({ title: "One" }, { title: "Two" });
  await planner.open();
  for (const id of ids) await startCall(page, "delete_post", { id });
  await expect(page.getByRole("alertdialog")).toHaveCount(2);
  await planner.doubleClick(page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).last());
  await expect(page.getByRole("alertdialog")).toHaveCount(1);
  await expect.poll(async () => (await server.call("list_posts")).data.total).toBe(1);
});

test("in the settings: one label goes, one token is made, and Enter after a rename removes nothing", async ({ planner, page }) => {
  await planner.seed({ ...WEBINAR, labels: ["one", "two", "three", "four"] });
  await planner.open("/settings/labels");
  await planner.doubleClick(page.getByRole("button", { name: "Remove two" }));
  await expect.poll(() => labels(planner)).toEqual(["one", "three", "four"]);

  await page.getByLabel("Name of three").press("End");
  await page.keyboard.type("s");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Name of threes")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Remove four" }).press("Space");
  await expect(page.getByLabel("Name of four")).toBeHidden();
  for (const pause of [0, 600]) {
    await page.waitForTimeout(pause);
    await page.keyboard.press("Space");
  }

  await page.getByRole("link", { name: "Agents" }).click();
  await planner.doubleClick(page.getByRole("button", { name: "Make token" }));
  await expect(page.getByRole("list", { name: "Your tokens" }).getByRole("listitem")).toHaveCount(1);
  expect(await labels(planner)).toEqual(["one", "threes"]);
});

test("removing a person, revoking a token and lowering one's own role ask first", async ({ planner, page, server }) => {
  server.addUser({ ...BEN, role: "admin" });
  await server.call("list_posts");
  await planner.open("/settings/people");
  const cancel = async (question) => {
    await expect(page.getByRole("dialog", { name: question })).toBeVisible();
    await page.getByRole("button", { name: "Cancel" }).click();
  };
  await page.getByRole("button", { name: `More for ${BEN.name}` }).click();
  await planner.doubleClick(page.getByRole("button", { name: "Remove from the team" }));
  await cancel(`Remove ${BEN.name} from the team?`);
  await page.getByLabel("Role of Ada Byron").selectOption("viewer");
  await cancel("Lower your own role to viewer?");
  await expect(page.getByLabel("Role of Ada Byron")).toHaveValue("admin");
  expect((await team(planner)).people.map((person) => person.role)).toEqual(["admin", "admin"]);

  await page.getByRole("link", { name: "Agents" }).click();
  await page.getByRole("button", { name: "Revoke Script" }).press("Enter");
  await page.keyboard.press("Enter");
  await cancel("Revoke “Script”?");
  expect((await server.call("list_posts")).ok).toBe(true);
  await page.getByRole("button", { name: "Revoke Script" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect.poll(async () => (await server.call("list_posts")).ok).toBe(false);
});

test("a zone that is typed into the list is saved once, when it is finished", async ({ planner, page }) => {
  await planner.open("/settings/calendar");
  const [before, zone] = [await team(planner), page.getByLabel("Time zone")];
  await zone.pressSequentially("Europe/Lon", { delay: 60 });
  await expect(page.getByText("Enter sets it")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect.poll(() => team(planner)).toMatchObject({ revision: before.revision + 1, settings: { timezone: "Europe/London" } });

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Escape");
  await expect(zone).toHaveValue("Europe/London");
  await expect(zone.getByRole("option", { name: /Kyiv|Kolkata|Kiev|Calcutta/ })).toHaveText(["Asia/Kolkata", "Europe/Kyiv"]);
  expect((await team(planner)).revision).toBe(before.revision + 1);
});

test("a button that somebody else's change slides under the pointer takes no click at first", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ title: "Labelled", labels: ["one", "two", "three"] });
  await planner.open("/settings/labels");
  await page.getByRole("button", { name: "Remove two" }).hover();
  // Long enough that the change does not count as the person's own doing.
  await page.waitForTimeout(300);
  await planner.command({ settings: { remove_label: "one" } });
  await page.getByRole("button", { name: "Remove one" }).waitFor({ state: "hidden" });
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.getByRole("button", { name: "Remove three" })).toBeEnabled();
  expect((await server.stored(id)).labels).toEqual(["two", "three"]);

  await page.mouse.down();
  await page.mouse.up();
  await expect.poll(async () => (await server.stored(id)).labels).toEqual(["two"]);
});

test("a held N opens one post and types nothing in it", async ({ planner, page }) => {
  await planner.open();
  await page.keyboard.down("n");
  await expect(planner.field("Title")).toBeFocused();
  await page.keyboard.down("n");
  await page.keyboard.up("n");
  await page.keyboard.type("noon");
  await expect(planner.field("Title")).toHaveValue("noon");
});
