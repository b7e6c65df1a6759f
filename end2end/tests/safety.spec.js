// Markup stays text on every screen, and a panic loses nothing.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";
import { ADA, BEN } from "../support/server.js";
import { WEBINAR } from "../support/tools.js";

/** Breaks out of an attribute or an element. Short enough for a label, with a name of up to seven letters. */
const markup = (name) => `"'><img src=x onerror=hit()>${name}`;
const long = (name) => `${markup(name)} </textarea><script>hit()</script> javascript:hit() https://example.com/"onfocus="hit()`;

/** Each of `names` is on the screen as it was written, and nothing that was written became an element or a handler. */
async function expectOnlyText(page, ...names) {
  const shown = () => [document.body.textContent, ...Array.from(document.querySelectorAll("input, textarea"), (field) => field.value)].join();
  for (const name of names) await expect.poll(() => page.evaluate(shown), page.url()).toContain(markup(name));
  await expect(page.locator("img[src=x], body script, [onerror], [onfocus], [href^='javascript:' i]")).toHaveCount(0);
}

test("markup in a post stays text in the calendar, the editor and the panel", async ({ planner, page, server, join }) => {
  const ben = await join({ ...BEN, name: markup("person") });
  const post = { title: markup("title"), linkedin: long("copy"), x: long("x"), notes: long("notes"), labels: [markup("label")] };
  const [id, draft] = await ben.seed({ ...post, date: "2027-01-12" }, post);
  await ben.command({ posts: [{ post: id, op: { request_changes: long("comment") } }] });
  await planner.command({ settings: { account: ["x", { name: markup("account") }] } });
  await planner.command({ settings: { account: ["x", { handle: markup("handle") }] } });
  for (const path of ["/list", "/week/2027-01-11", "/month/2027-01"]) {
    await planner.open(path);
    await expectOnlyText(page, "title");
  }
  await page.getByRole("button", { name: "Filter" }).click();
  await expectOnlyText(page, "label");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Search" }).click();
  await page.getByLabel("Search posts and actions").fill(markup("title"));
  await expect(page.getByRole("listbox", { name: "Results" })).toContainText(markup("title"));
  await expectOnlyText(page);

  await Promise.all([planner.open(`/post/${id}`), ben.open(`/post/${id}`)]);
  await expect(planner.editor.getByRole("img", { name: `${markup("person")} has this open` })).toBeVisible();
  const script = { name: `${markup("file")}.svg`, mimeType: "image/png", buffer: Buffer.from("<svg onload='hit()'/>") };
  await planner.editor.getByLabel("Add image").setInputFiles([script, { ...(await picture(page, "navy")), name: `${markup("image")}.png` }]);
  await expectOnlyText(page, "file");
  await planner.field("Alt text").fill(long("alt"));
  await planner.expectSaved();
  await expectOnlyText(page, "title", "copy", "x", "notes", "label", "account", "handle", "alt");
  const press = (name) => planner.editor.getByRole("button", { name, exact: true }).press("Enter");
  await press("Comments 1");
  await expectOnlyText(page, "comment", "person");
  await press("History");
  await expect(planner.editor.getByRole("list", { name: "History" })).toContainText(markup("copy"));
  await expectOnlyText(page);
  const link = `https://example.com/"><script>hit()</script>`;
  await planner.command({ posts: [{ post: id, op: { mark_posted: { network: "x", link } } }] });
  await press("Post it…");
  await expect(planner.editor.getByRole("link", { name: "View" })).toHaveAttribute("href", link);
  await press("Changes requested");
  await expectOnlyText(page);

  await planner.open();
  await planner.agentButton.click();
  await planner.call("get_post", { id, [markup("field")]: 1 });
  await server.call("schedule_post", { id: draft, date: "2027-01-26" });
  await expect(planner.panel).toContainText(markup("title"));
  const deleting = planner.call("delete_post", { id: draft });
  await expect(page.getByRole("alertdialog")).toContainText(markup("title"));
  await expectOnlyText(page);
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await deleting;
  await planner.open("/trash");
  await expect(page.getByRole("dialog")).toContainText(markup("title"));
  await expectOnlyText(page);
});

test("markup in names stays text in the settings, and in an address", async ({ planner, page, server }) => {
  server.addUser({ ...BEN, name: markup("person"), email: "<script>hit()</script>@example.com" });
  server.run(["token", "create", ADA.email, "--name", markup("token")]);
  await page.request.post(`${server.url}/api/invitations`, { data: { name: markup("invited"), role: "viewer" } });
  await page.request.post(`${server.url}/api/me/name`, { data: JSON.stringify(markup("me")) });
  await planner.command({ settings: { add_label: markup("label") } });
  await planner.command({ settings: { account: ["x", { name: markup("account") }] } });
  const sections = { people: ["person", "invited"], agents: ["token"], account: ["me"], labels: ["label"], accounts: ["account"] };
  for (const [section, names] of Object.entries(sections)) {
    await planner.open(`/settings/${section}`);
    await expectOnlyText(page, ...names);
  }
  const encoded = encodeURIComponent(markup("address"));
  for (const path of [`/list?q=${encoded}&label=${encoded}`, `/post/${encoded}`, `/month/${encoded}`]) {
    await planner.open(path);
    await expectOnlyText(page);
  }
});

test("markup in a spreadsheet and in its name stays text", async ({ planner, page }) => {
  const rows = [
    ["Title", "Date", "X", "Labels", markup("column")],
    [markup("title"), "2027-01-20", long("copy"), markup("label"), markup("cell")],
    ["Undated", markup("date"), "Hello", "", ""],
  ];
  const csv = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()).join("\n");
  await planner.open("/import");
  await page.getByLabel("Choose a file").setInputFiles({ name: `${markup("file")}.csv`, mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expectOnlyText(page, "file", "column", "title", "copy", "label", "date");
  await page.getByRole("button", { name: "Import 2 posts" }).click();
  await expect(planner.day("2027-01-20")).toContainText(markup("title"));
  await planner.open("/import");
  await expectOnlyText(page, "file");
});

test("after a panic the page offers a reload, and unsaved text is saved after it", async ({ planner, page, server, problems }) => {
  const [id] = await planner.seed(WEBINAR);
  await planner.open(`/post/${id}`);
  await page.route("**/api/commands", (route) => route.abort());
  await planner.field("X").fill("Typed just before");
  // Leptos panics if it cannot make an element.
  await page.evaluate(() => {
    document.createElement = () => {
      throw new Error("Broken by the test");
    };
  });
  await planner.editor.getByRole("button", { name: "History" }).dispatchEvent("click");
  const notice = page.getByRole("dialog", { name: "Postboard has stopped" });
  await expect(notice).toBeVisible();
  expect((await server.stored(id)).copy.x).toBe(WEBINAR.x);

  await page.unroute("**/api/commands");
  await Promise.all([page.waitForEvent("load"), notice.getByRole("button", { name: "Reload" }).click()]);
  expect(problems.splice(0).join()).toContain("panicked");
  await expect(planner.field("X")).toHaveValue("Typed just before");
  await expect.poll(async () => (await server.stored(id)).copy.x).toBe("Typed just before");
});
