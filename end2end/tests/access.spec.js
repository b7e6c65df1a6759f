// What people see when their access ends or is limited, and secrets that are shown once.
import { expect, test } from "../support/fixtures.js";
import { ADA, BEN, VIC } from "../support/server.js";
import { WEBINAR } from "../support/tools.js";

const press = (planner, name) => planner.editor.getByRole("button", { name, exact: true }).click();
const approve = (planner, id) => planner.command({ posts: [{ post: id, op: { approve: { seen: 99 } } }] });

test("a removed person's tab is cleared, says why, and stops asking", async ({ planner, page, join }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" });
  const ben = await join(BEN);
  await ben.page.clock.install();
  await ben.open(`/post/${id}`);
  await ben.holdCommands();
  await ben.field("Notes").pressSequentially("Last words");
  await planner.open("/settings/people");
  await page.getByRole("button", { name: `More for ${BEN.name}` }).click();
  await page.getByRole("button", { name: "Remove from the team" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();

  await expect(ben.page.getByRole("heading", { name: "You have been removed from this team" })).toBeVisible();
  await expect(ben.page.getByRole("blockquote")).toHaveText("Last words");
  await expect(ben.page.locator("body")).not.toContainText(/Webinar|will be saved/, { useInnerText: true });
  expect([await ben.toolNames(), await ben.page.evaluate(() => localStorage.length)]).toEqual([[], 0]);
  const requests = [];
  ben.page.on("request", (request) => requests.push(request.url()));
  await ben.page.clock.runFor("02:00");
  // Whatever a timer asked for has been reported before this.
  await ben.page.evaluate(() => fetch("/healthz").then(({ ok }) => ok));
  expect(requests).toEqual([`${ben.server.url}/healthz`]);
});

test("an own approval stops counting with the second-person rule, and Ctrl Enter asks for changes", async ({ planner, page, server }) => {
  const [id] = await planner.seed({ ...WEBINAR, date: "2027-01-19" });
  await approve(planner, id);
  await planner.open();
  await expect(planner.card(id).getByRole("img", { name: "Approved" })).toBeVisible();
  await planner.command({ settings: { require_approval: true } });
  await expect(planner.card(id).getByRole("img", { name: "Approved" })).toBeHidden();
  await expect(page.getByRole("button", { name: "Needs review 1" })).toBeVisible();

  await planner.card(id).click();
  await press(planner, "Needs review");
  await press(planner, "Ask for changes…");
  await expect(planner.field("Comment")).toBeFocused();
  await page.keyboard.type("Shorter");
  await page.keyboard.press("Control+Enter");
  await expect.poll(() => server.stored(id)).toMatchObject({ review: "changes_requested", comments: [{ text: "Shorter" }] });
});

test("the question about an agent's edit shows the difference, and what becomes of the approval", async ({ planner, page }) => {
  const long = "A long line of copy.\n".repeat(60);
  const [id] = await planner.seed({ title: "Long", linkedin: `${long}Tickets cost 120 euros.` });
  await approve(planner, id);
  await planner.open();
  const question = page.getByRole("alertdialog");
  for (const [edit, words, consequence] of [
    [{ notes: "Checked" }, "Checked", "The approval stays"],
    [{ copy: { linkedin: `${long}Tickets cost 990 euros.` } }, "990", "will need review again"],
  ]) {
    const result = planner.call("update_post", { id, revision: 2, ...edit });
    await expect(question).toContainText(consequence);
    await expect(question.getByRole("insertion")).toHaveText(words);
    await expect(question.getByRole("insertion")).toBeInViewport();
    await question.getByRole("button", { name: "Decline" }).click();
    expect((await result).error.code).toBe("not_confirmed");
  }
  await planner.agentButton.click();
  await expect(planner.panel).toContainText("You did not allow it.");
  await expect(planner.panel).not.toContainText("Do not ask again");
});

test("a viewer's panel and tokens do not claim to write", async ({ join }) => {
  const vic = await join(VIC);
  await vic.open();
  await vic.agentButton.click();
  await expect(vic.panel.getByRole("list", { name: "Tools" })).not.toContainText(/writes|asks first/);
  await vic.open("/settings/agents");
  await vic.page.getByRole("button", { name: "Make token" }).click();
  await expect(vic.page.getByRole("list", { name: "Your tokens" })).toContainText(/Read-only · made Tue 12 Jan, 0?8:0\d · never used/);
});

test("a link or token stays in view until it stops working", async ({ planner, page, server }) => {
  await page.setViewportSize({ width: 1200, height: 520 });
  await planner.open("/settings/people");
  const links = page.getByText(/\/join#/);
  for (const [index, name] of ["One", "Two", "Three"].entries()) {
    await page.getByLabel("Who is it for?").fill(name);
    await page.keyboard.press("Enter");
    await expect(links).toHaveCount(index + 1);
    await expect(links.first()).toBeInViewport({ ratio: 1 });
  }
  await page.getByRole("button", { name: "Withdraw Two" }).click();
  await expect(page.getByText(/^Send this to/)).toHaveText([/Three/, /One/]);

  await page.getByRole("link", { name: "Agents" }).click();
  await page.getByRole("button", { name: "Make token" }).click();
  const secret = await page.getByText(/^pb_/).textContent();
  await server.call("list_posts");
  await page.getByRole("link", { name: "People" }).click();
  await expect(links).toHaveCount(2);
  await page.getByRole("link", { name: "Agents" }).click();
  const tokens = page.getByRole("list", { name: "Your tokens" }).getByRole("listitem");
  await expect(tokens.filter({ hasText: "Script" })).toContainText("last used");
  await expect(tokens.filter({ hasNotText: "Script" })).toContainText("never used");
  await page.getByRole("button", { name: "Revoke Script" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByRole("button", { name: "Revoke Script" })).toBeHidden();
  await expect(page.getByText(/^pb_/)).toHaveText(secret);
});

test("the reset page names the account and the tokens that will stop", async ({ join, server }) => {
  await server.call("list_posts");
  const { page } = await join();
  await page.goto(server.run(["user", "reset-password", ADA.email]));
  await expect(page.getByRole("main")).toContainText(/Ada Byron \(ada@example.com\).*the token “Script”/);
});
