// "Saved" is true, and whatever is not saved says so and has a way on.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { ADA } from "../support/server.js";
import { WEBINAR, deferred } from "../support/tools.js";

const expectStored = (server, id, x) => expect.poll(async () => (await server.stored(id)).copy.x).toBe(x);
const expectImages = (server, id, count) => expect.poll(async () => (await server.stored(id)).images?.length).toBe(count);

async function append(planner, words) {
  await planner.field("X").press("Control+End");
  await planner.page.keyboard.type(words);
}

const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {}
    }
  });

const ENDINGS = {
  closes: (page) => page.close(),
  "is frozen": async (page) => (await page.context().newCDPSession(page)).send("Page.setWebLifecycleState", { state: "frozen" }),
};
for (const [name, end] of Object.entries(ENDINGS)) {
  test(`an open tab saves the text of one that ${name} while the server is down`, async ({ planner, page, server }) => {
    const [id] = await planner.seed(WEBINAR);
    await planner.open(`/post/${id}`);
    const other = await planner.newTab(`/post/${id}`);
    await server.kill();
    await append(planner, " and more");
    await end(page);
    await server.start();
    await expectStored(server, id, `${WEBINAR.x} and more`);
    await expect(other.field("X")).toHaveValue(`${WEBINAR.x} and more`);
    await other.expectSaved();
  });
}

test("an image is unsaved until it is there, and outlasts a reload and a server that is away", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const uploading = deferred();
  await page.route("**/api/images", (route) => uploading.resolve(route), { times: 1 });
  await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "teal"));
  await uploading.promise;
  await expect(planner.editor).toContainText("Saving…");
  await append(planner, "!");
  await expectStored(server, id, `${WEBINAR.x}!`);
  await page.reload();
  await expectImages(server, id, 1);

  await planner.expectSaved();
  await server.kill();
  await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "navy"));
  await expect(planner.editor).toContainText(/Not saved: the server is away; kept here.*navy.png.*Waiting for the server/);
  // Until the storage has the file, a person who closes the tab is asked first. `close` would not ask.
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await page.close();
  await server.start();
  await planner.newTab();
  await expectImages(server, id, 2);
});

test("with the browser's storage full, the page says that the text is only in the tab, and keeps it over a sign-in", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await fillStorage(page);
  await server.kill();
  await append(planner, " at risk");
  await expect(planner.editor).toContainText("Not saved: the server is away; leave this tab open");
  await expect(page.locator("body")).not.toContainText("kept here");
  const warning = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await warning).dismiss();

  await server.start({ at: "2027-02-12T07:00:00Z" });
  await expect(page.getByText("Keep this tab open")).toBeVisible();
  await planner.signInByForm(ADA);
  await expectStored(server, id, `${WEBINAR.x} at risk`);
});

for (const status of [403, 500]) {
  test(`a command that always gets a ${status} steps aside, keeps its words and holds up nothing`, async ({ planner, page, server }) => {
    const [id] = await planner.seed(WEBINAR);
    await planner.open(`/post/${id}`);
    await page.route("**/api/commands", (route) =>
      route.request().postData().includes("DROP") ? route.fulfill({ status, body: "<h1>Blocked</h1>" }) : route.continue(),
    );
    await append(planner, " DROP");
    await planner.editor.getByRole("button", { name: "Comments" }).click();
    await planner.field("Comment").pressSequentially("DROP this");
    await page.keyboard.press("Control+Enter");
    await planner.field("Notes").pressSequentially("Later");
    await expect.poll(async () => (await server.stored(id)).notes).toBe("Later");
    await expect(planner.editor.getByRole("alert")).toContainText(`status ${status}. Your text is kept here`);
    await expect(planner.editor).toContainText(/Not saved.*Your comment on “Webinar/);

    await page.reload();
    const again = planner.editor.getByRole("button", { name: "Try again" });
    await expect(planner.editor.getByRole("alert")).toBeVisible();
    await page.unrouteAll();
    // The copy is offered again by itself as soon as the post has changed.
    await again.first().click();
    await planner.expectSaved();
    expect(await server.stored(id)).toMatchObject({ copy: { x: `${WEBINAR.x} DROP` }, comments: [{ text: "DROP this" }] });
  });
}

test("a proxy's 502 is an outage, and is waited out", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await page.route("**/api/commands", (route) => route.fulfill({ status: 502, body: "Bad gateway" }), { times: 2 });
  await append(planner, "!");
  await expect(planner.editor).toContainText("Not saved: the server is away");
  await expectStored(server, id, `${WEBINAR.x}!`);
});

test("unsaved changes that cannot be read are reported, and those of the first release are sent", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open();
  const { me } = (await (await page.request.get(`${server.url}/api/session`)).json()).signed_in;
  const first = { outbox: [], typing: [{ post: id, field: "copy.x", text: "From before", base: 1, sending: null, refusal: null }] };
  const records = { first, later: { version: 99, is_closed: true, outbox: [], typing: [] } };
  await page.evaluate(([user, all]) => Object.entries(all).forEach(([key, record]) => localStorage.setItem(`postboard.unsaved.${user}.${key}`, JSON.stringify(record))), [me.id, records]);
  await page.reload();
  await expectStored(server, id, "From before");
  await expect(page.getByText("cannot read")).toBeVisible();
});

test("text that is typed over is in History, also after the editor was closed", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("button", { name: "New post" }).click();
  const id = planner.openId;
  for (const words of ["An hour of careful writing", "Oops"]) {
    await planner.field("X").press("Control+a");
    await page.keyboard.type(words);
    await planner.expectSaved();
  }
  await page.keyboard.press("Escape");
  await planner.card(id).click();
  await append(planner, "y");
  await planner.editor.getByRole("button", { name: "History" }).click();
  const entries = planner.editor.getByRole("list", { name: "History" }).getByRole("listitem");
  await expect(entries).toHaveText([/Oopsy/, /Oops/, /Made the post.*An hour of careful writing/]);
});

/** As Chrome's translator treats a page: each text node gives way to a `font`, also in what comes later. */
function translate() {
  const pass = () => {
    document.body.normalize();
    const [walker, texts] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => node.data.trim() && node.parentElement.translate && !node.parentElement.closest("font, option"))) {
      text.before(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
      text.remove();
    }
  };
  pass();
  setInterval(pass, 100);
}

test("a translated page stays alive, and people's words stay as they are", async ({ planner, page }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" }, { title: "Second", date: "2027-01-20" });
  await planner.open();
  await planner.card(id).click({ modifiers: ["Shift"] });
  await page.evaluate(translate);
  await planner.cards.last().click();
  await expect(page.getByRole("region", { name: "Selected posts" })).toContainText(/^«2 selected»/);
  await page.keyboard.press("Escape");
  for (const [key, month] of [["j", "February"], ["k", "January"]]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`«${month} 2027»`);
  }
  await expect(planner.card(id)).not.toContainText(`«${WEBINAR.title}`);

  await planner.card(id).click();
  await expect(planner.editor.getByText("«Saved»")).toBeVisible();
  const release = await planner.holdCommands();
  await append(planner, "!".repeat(270));
  await expect(planner.editor).toContainText(/«Saving…».*«Too long»285 \/ 280/);
  release();
  await planner.field("X").fill("Short");
  await expect(planner.editor.getByText("«Saved»")).toBeVisible();
  await expect(planner.editor).not.toContainText("Too long");
  await expect(planner.editor.getByRole("article", { name: "Preview on X" }).getByText("Short", { exact: true })).toBeVisible();
});

test("text that is written and typed over while the server is away reaches History", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await server.kill();
  await append(planner, " An ");
  await expect(planner.editor).toContainText("Not saved");
  await page.keyboard.type("hour of careful writing");
  while (await planner.field("X").inputValue()) await page.keyboard.press("Backspace");
  await page.keyboard.type("Oops");
  await server.start();
  await expectStored(server, id, "Oops");
  await planner.editor.getByRole("button", { name: "History" }).click();
  await expect(planner.editor.getByRole("list", { name: "History" })).toContainText("hour of careful writing");
});

test("a date that is not finished is not saved, and the editor says so", async ({ planner, page, server }) => {
  const [dated, draft] = await planner.seed({ ...WEBINAR, date: "2027-01-19" }, WEBINAR);
  await planner.open(`/post/${dated}`);
  await planner.editor.getByLabel("Date").pressSequentially("3");
  await expect(planner.editor.getByRole("status").first()).toHaveText("Enter sets the date");
  await page.keyboard.press("Control+z");
  await expect(planner.editor.getByLabel("Date")).toHaveValue("2027-01-19");
  await planner.expectSaved();

  await planner.open(`/post/${draft}`);
  await planner.editor.getByLabel("Date").fill("");
  await planner.editor.getByLabel("Time", { exact: true }).pressSequentially("06");
  await planner.editor.getByLabel("Date").pressSequentially("02022027");
  await page.keyboard.press("Enter");
  await expect(planner.editor).toContainText(/The date is not saved.*the rest of the time/);
  await planner.editor.getByRole("button", { name: "Close" }).click();
  await expect(planner.toasts).toContainText(/Webinar.*the rest of the time/);
  expect([(await server.stored(dated)).schedule.date, (await server.stored(draft)).status]).toEqual(["2027-01-19", "draft"]);
});

test("settings show what is waiting for the server, and Escape drops a half-typed name", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, labels: ["one"] });
  await planner.open("/settings/labels");
  await server.kill();
  await page.getByLabel("Name of one").press("End");
  for (const name of ["oneA", "oneAB"]) {
    await page.keyboard.type(`${name.at(-1)}\n`);
    await expect(page.getByLabel(`Name of ${name}`)).toBeFocused();
    await page.keyboard.press("End");
  }
  await page.keyboard.type("C");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Name of oneAB")).toHaveValue("oneAB");
  await page.getByRole("link", { name: "Accounts" }).click();
  await expect(page.getByRole("dialog")).toContainText("Not saved: the server is away");
  await server.start();
  await expect.poll(async () => (await server.stored(id)).labels).toEqual(["oneAB"]);
});

test("a duplicate gets the image that was still on its way", async ({ planner, page, server }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await server.kill();
  await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "teal"));
  await planner.editor.getByRole("button", { name: "More actions" }).click();
  await planner.editor.getByRole("button", { name: "Duplicate" }).click();
  await expect(page).not.toHaveURL(new RegExp(id));
  await server.start();
  for (const post of [id, planner.openId]) await expectImages(server, post, 1);
});

test("two tabs share a comment that is being written, and it is sent once", async ({ planner }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  const other = await planner.newTab(`/post/${id}`);
  for (const tab of [planner, other]) await tab.editor.getByRole("button", { name: "Comments" }).click();
  await planner.field("Comment").pressSequentially("Looks good");
  await expect(other.field("Comment")).toHaveValue("Looks good");
  await other.field("Comment").press("Control+Enter");
  await expect(planner.field("Comment")).toHaveValue("");
});
