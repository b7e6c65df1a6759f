// One post for the company page, the founder and X, each at its own time.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { BEN } from "../support/server.js";
import { WEBINAR } from "../support/tools.js";

const MAYA = "LinkedIn (Maya)";
const addMaya = (planner) => planner.command({ settings: { add_account: { network: "linkedin", name: "Maya" } } });
const alsoPostTo = (planner) => planner.editor.getByRole("group", { name: "Also post to" });

async function choose(planner, account, item) {
  await planner.editor.getByRole("button", { name: `Options for ${account}`, exact: true }).click();
  if (item) await planner.editor.getByRole("button", { name: item }).click();
}

test("an admin adds the founder, with a picture and who posts for her, then retires her and takes that back", async ({ planner, page, server }) => {
  server.addUser(BEN);
  await planner.open("/settings/accounts");
  const form = page.getByRole("form", { name: "Add an account" });
  await form.getByRole("button", { name: "Add account" }).click();
  await expect(page.getByRole("dialog")).toContainText("Give it a name");
  await form.getByLabel("Name").pressSequentially("Maya");
  await planner.doubleClick(form.getByRole("button", { name: "Add account" }));
  const maya = page.getByRole("region", { name: `Account on ${MAYA}` });
  await expect(page.getByRole("region", { name: /^Account on/ })).toHaveCount(3);
  await expect(maya).toContainText("linkedin_maya");
  await maya.getByLabel("Who posts for it").selectOption(BEN.name);
  await maya.getByLabel("Add picture").setInputFiles(await picture(page, "teal"));
  await expect(maya.locator("img")).toHaveJSProperty("naturalWidth", 800);

  const [id] = await planner.seed({ title: "Story", linkedin_maya: "Two years ago…" });
  await maya.getByRole("button", { name: "Retire" }).click();
  await expect(maya.getByRole("button", { name: "Bring back" })).toBeVisible();
  await expect.poll(async () => (await server.call("create_post", { title: "New", copy: { linkedin_maya: "Hi" } })).ok).toBe(false);
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(maya.getByRole("button", { name: "Retire" })).toBeVisible();
  await expect(page.getByRole("dialog")).toContainText("Saved");

  await planner.open(`/post/${id}?pane=post`);
  const handOff = page.getByRole("region", { name: `Post on ${MAYA}` });
  await expect(handOff).toContainText("Ben Okri posts it");
  await expect(handOff.locator("img")).toBeVisible();
  await expect(planner.field("X")).toHaveCount(0);
});

test("a team with only LinkedIn and X is offered no other account", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("button", { name: "New post" }).first().click();
  await expect(planner.editor.getByRole("textbox")).toHaveCount(6);
  await expect(alsoPostTo(planner)).toHaveCount(0);
});

test("one click adds an account from the copy just typed, and typing goes on at once", async ({ planner, page, server }) => {
  await addMaya(planner);
  await planner.open();
  await page.getByRole("button", { name: "New post" }).first().click();
  const release = await planner.holdCommands();
  await planner.field("LinkedIn").pressSequentially("Version 3 is here.");
  await planner.doubleClick(alsoPostTo(planner).getByRole("button", { name: "Maya on LinkedIn" }));
  await expect(planner.field(MAYA)).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type(" I am proud.");
  release();
  await planner.expectSaved();
  expect((await server.stored(planner.openId)).copy).toEqual({ linkedin: "Version 3 is here.", linkedin_maya: "Version 3 is here. I am proud." });

  await choose(planner, "X", "Leave it out of this post");
  await planner.expectSaved();
  await planner.open(`/post/${planner.openId}`);
  await expect(alsoPostTo(planner).getByRole("button")).toHaveText(["X"]);
  await choose(planner, MAYA, "Leave it out of this post");
  await expect(planner.field(MAYA)).toHaveCount(0);
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(planner.field(MAYA)).toHaveValue("Version 3 is here. I am proud.");
});

test("words typed for an account that a colleague leaves out meanwhile are kept", async ({ planner, page, join, server }) => {
  const [id] = await planner.seed(WEBINAR);
  const ben = await join(BEN);
  await Promise.all([planner.open(`/post/${id}`), ben.open(`/post/${id}`)]);
  const release = await planner.holdCommands();
  await planner.field("X").click();
  await page.keyboard.type(" Bring questions.");
  await choose(ben, "X", "Leave it out of this post");
  await expect.poll(async () => (await server.stored(id)).copy.x).toBeUndefined();
  release();
  await expect(planner.field("X")).toHaveValue(/Bring questions\./);
});

test("an account's own time moves with the card, and History tells of it", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-12", time: "14:00" });
  await planner.open(`/post/${id}`);
  await choose(planner, "X");
  const time = planner.editor.getByLabel("Its own time");
  await time.fill("07:00");
  await time.press("Enter");
  await expect(planner.editor).toContainText("is in the past");
  await time.fill("17:00");
  await time.press("Enter");
  await expect(planner.editor.getByRole("button", { name: "Goes out at 17:00" })).toBeVisible();
  await page.getByRole("button", { name: "History" }).click();
  await expect(planner.editor).toContainText("X goes out at 17:00");
  await page.getByRole("button", { name: "Close", exact: true }).click();

  await planner.drag(planner.card(id), planner.day("2027-01-20"));
  await expect.poll(() => server.stored(id)).toMatchObject({ schedule: { date: "2027-01-20", time: "14:00" }, times: { x: "17:00" } });
  await expect(planner.card(id)).toHaveCount(1);
  await planner.open(`/post/${id}?pane=post`);
  await expect(page.getByRole("region", { name: "Post on X" })).toContainText("at 17:00");
  await planner.editor.getByRole("button", { name: "Goes out at 17:00" }).click();
  await planner.editor.getByRole("button", { name: "Use the post’s time" }).click();
  await expect.poll(async () => (await server.stored(id)).times).toBeUndefined();
});

test("an own time that is typed and left is set, unless Escape drops it", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-12", time: "14:00" });
  await planner.open(`/post/${id}`);
  await choose(planner, "LinkedIn");
  await planner.editor.getByLabel("Its own time").fill("18:00");
  await page.keyboard.press("Escape");
  await choose(planner, "X");
  await planner.editor.getByLabel("Its own time").fill("12:00");
  await planner.field("Title").click();
  await expect.poll(async () => (await server.stored(id)).times).toEqual({ x: "12:00" });
  await choose(planner, "X");
  await planner.editor.getByLabel("Its own time").fill("11:00");
  await page.getByRole("button", { name: "Close", exact: true }).click();
  await expect(page.getByRole("region", { name: "Due to post" })).toContainText("11:00 · X");
});

test("a first comment and a content warning are written, counted and handed over", async ({ planner, page, server }) => {
  await planner.command({ settings: { add_account: { network: "mastodon", name: "Example" } } });
  const [id] = await planner.seed({ ...WEBINAR, mastodon: "Hello" });
  await planner.open(`/post/${id}`);
  await choose(planner, "LinkedIn", "First comment");
  await expect(planner.field("First comment on LinkedIn")).toBeFocused();
  await page.keyboard.type("example.com/webinar");
  await expect(planner.editor).toContainText("19 / 1,250");
  await choose(planner, "Mastodon", "Content warning");
  await expect(planner.field("Content warning on Mastodon")).toBeFocused();
  await page.keyboard.type("Work");
  await expect(planner.editor).toContainText("9 / 500");
  await planner.expectSaved();
  expect(await server.stored(id)).toMatchObject({ first_comment: { linkedin: "example.com/webinar" }, content_warning: { mastodon: "Work" } });
  await page.getByRole("button", { name: "Post it…" }).click();
  await expect(page.getByRole("region", { name: "Post on LinkedIn" }).getByRole("button", { name: /the first comment/ })).toBeVisible();
  await expect(page.getByRole("region", { name: "Post on Mastodon" }).getByRole("button", { name: /the content warning/ })).toBeVisible();
  const onLinkedIn = page.getByRole("region", { name: "Post on LinkedIn" });
  await onLinkedIn.getByRole("button", { name: "Mark as posted" }).click();
  await expect(onLinkedIn).toContainText("Not posted after all");
  await expect(onLinkedIn.getByRole("button", { name: /the first comment/ })).toBeVisible();
});

test("an agent plans for a new account in its own slots, and the filter finds those posts", async ({ planner, page }) => {
  await planner.seed({ ...WEBINAR, date: "2027-01-20" });
  await planner.open("/settings/slots");
  await addMaya(planner);
  await page.getByLabel("Slots of").selectOption(MAYA);
  await page.getByLabel("Days").selectOption("Thursday");
  await page.getByRole("button", { name: "Add slot" }).click();
  await expect(page.getByRole("button", { name: /^Remove/ })).toHaveCount(1);
  await expect(page.getByRole("dialog")).toContainText("Saved");
  await page.keyboard.press("Escape");

  const { data } = await planner.call("plan_posts", { posts: [{ title: "Story", copy: { linkedin_maya: "Two years ago…" } }] });
  expect(data.posts[0].schedule).toMatchObject({ date: "2027-01-14", time: "14:00" });
  await page.getByRole("button", { name: /^Filter/ }).click();
  await page.getByRole("button", { name: MAYA, exact: true }).click();
  await expect(planner.cards).toHaveText([/Story/]);
});
