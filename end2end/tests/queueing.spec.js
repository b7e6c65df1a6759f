// The go-ahead: queueing, what takes a post out again, and what a person does when it has not gone out.
import { expect, test as base } from "../support/fixtures.js";
import { Receiver } from "../support/receiver.js";
import { BEN } from "../support/server.js";

const test = base.extend({
  /** X is connected to it. */
  receiver: [
    async ({ server }, use) => {
      const receiver = new Receiver();
      await receiver.start(server, "x");
      await use(receiver);
      receiver.stop();
    },
    { auto: true },
  ],
});

const button = (within, name) => within.getByRole("button", { name, exact: true });
const expectState = (server, id, state) => expect.poll(async () => (await server.stored(id)).delivery.x.state).toBe(state);

test("a post is queued as typed, leaves the queue when it changes, and goes out once", async ({ planner, page, server, receiver }) => {
  const [id] = await planner.seed({ title: "Launch", x: "Version 3", date: "2027-01-14" });
  const { editor, toasts } = planner;
  await planner.open(`/post/${id}?pane=post`);
  await planner.field("X").press("End");
  await page.keyboard.type(" is here");
  await planner.doubleClick(button(editor, "Queue"));
  await expect(button(editor, "Queued")).toBeVisible();
  await expect(editor.getByRole("region", { name: "Post on X" })).toContainText("Goes out by itself on Thu 14 Jan, 09:30");
  await expect(button(editor, "Post it by hand")).toBeHidden();

  await button(toasts, "Take out").click();
  await expectState(server, id, "not_queued");
  await page.keyboard.press("Control+z");
  await expect(toasts).toContainText("Undo neither queues");
  await button(editor, "Queue").click();
  await expect(button(editor, "Queued")).toBeVisible();

  await planner.field("X").press("End");
  await page.keyboard.type("!");
  await expect(editor.getByText("No longer queued")).toBeVisible();
  await page.keyboard.type("!");
  await page.keyboard.press("Escape");
  await button(toasts, "Queue again").click();
  await expect(planner.card(id).getByRole("img", { name: "Queued" })).toBeVisible();

  await planner.drag(planner.card(id), planner.day("2027-01-15"));
  await expect(toasts).toContainText("Moved “Launch” to Fri 15 Jan");
  await expectState(server, id, "queued");
  await planner.drag(planner.card(id), planner.day("2027-01-12"));
  await expect(toasts).toContainText("That took it out of the queue");
  const strip = page.getByRole("region", { name: "Due to post" });
  await expect(strip).toContainText("Launch");
  await button(toasts, "Queue again").click();
  await expect(strip).toBeHidden();

  // Words that reach the server too late neither go out nor get lost.
  await planner.card(id).click();
  const release = await planner.holdCommands();
  await planner.field("X").press("End");
  await page.keyboard.type(" Half typ");
  await server.restart({ at: "2027-01-12T08:30:00Z" });
  await expectState(server, id, "handed_over");
  release();
  await expect(editor).toContainText("Your text is kept here");
  await expect(planner.field("X")).toHaveValue("Version 3 is here!! Half typ");
  expect(receiver.texts).toEqual([expect.stringContaining('"Version 3 is here!!"')]);
  await button(editor, "Posting").click();
  await expect(editor).toContainText("Handed over");
  await expect(button(editor, "Not posted after all")).toBeHidden();
  await button(editor, "History").click();
  await expect(editor.getByRole("list", { name: "History" })).toContainText(/Postboard.*Handed over on X.*Ada Byron.*Queued it for X/);
});

test("a go-ahead is only for what the person has seen, and looks given only once the server has it", async ({ planner, page, server, join }) => {
  const [id] = await planner.seed({ title: "Prices", x: "They cost 120", date: "2027-01-14" });
  const [{ editor, toasts }, ben] = [planner, await join(BEN)];
  await planner.open(`/post/${id}`);
  await editor.getByLabel("Date").pressSequentially("0101");
  await button(editor, "Queue").click();
  await expect(toasts).toContainText("The date is not saved, so the post was not queued");

  await ben.command({ posts: [{ post: id, op: { edit: { base: 1, text: { "copy.x": "They cost 990" }, labels: null } } }] });
  await expect(planner.field("X")).toHaveValue("They cost 990");
  await button(editor, "Queue").click();
  const question = page.getByRole("dialog", { name: "Queue it as it is now?" });
  await expect(question).toContainText("120990");
  await server.kill();
  await button(question, "Queue").click();
  await expect(toasts).toContainText("Waiting for the server");
  await expect(button(editor, "Queued")).toBeHidden();
  await server.start();
  await expect(button(editor, "Queued")).toBeVisible();

  await page.keyboard.press("Escape");
  expect((await planner.call("schedule_post", { id, date: "2027-01-20" })).warnings).toBeUndefined();
  const earlier = planner.call("schedule_post", { id, date: "2027-01-19" });
  await button(page.getByRole("alertdialog", { name: /move the queued post/ }), "Allow").click();
  expect((await earlier).warnings).toMatchObject([{ code: "unqueued" }]);
  await button(toasts, "Queue again").click();
  await expectState(server, id, "queued");
  await server.call("update_post", { id, revision: 2, copy: { x: "They are free" } });
  await expect(button(toasts, "Read it")).toBeVisible();
  await expect(planner.card(id).getByRole("img", { name: "Taken out of the queue" })).toBeVisible();
});

test("a selection is queued, and a person sees to what was held, refused or not answered", async ({ planner, page, server, receiver }) => {
  const ids = await planner.seed(
    { title: "Late", x: "Good morning", date: "2027-01-13" },
    { title: "Later", x: "Hello", date: "2027-01-20" },
    { title: "Long", x: "a".repeat(300), date: "2027-01-21" },
  );
  const [{ editor, toasts }, [late]] = [planner, ids];
  await planner.open();
  for (const id of ids) await planner.card(id).click({ modifiers: ["Shift"] });
  await button(page.getByRole("region", { name: "Selected posts" }), "Queue").click();
  await expect(toasts).toContainText("Queued 2 posts. “Long” (The X copy is 20 over the limit");

  await server.restart({ at: "2027-01-13T12:00:00Z" });
  await planner.open();
  await button(page, "Needs attention 1").click();
  await expect(planner.cards).toHaveCount(1);
  await expect(planner.card(late).getByRole("img", { name: "Held on X" })).toBeVisible();
  await planner.card(late).click();
  const row = editor.getByRole("region", { name: "Post on X" });
  const confirm = (name) => button(page.getByRole("dialog", { name: /^(Post it now|Send it again)/ }), name).click();

  receiver.answer = (response) => response.writeHead(400).end();
  await button(row, "Send now").click();
  await confirm("Post now");
  await expect(row).toContainText("Not sent");

  let unanswered;
  receiver.answer = (response) => (unanswered = response);
  await button(row, "Send again").click();
  await confirm("Post now");
  await expect(row).toContainText("Going out");
  await expect(planner.field("X")).not.toBeEditable();
  await expect.poll(() => receiver.received.length).toBe(2);
  unanswered.destroy();
  await expect(row).toContainText("May have gone out");

  receiver.answer = (response) => response.end();
  await button(row, "Send again").click();
  await confirm("Send again");
  await expect(row).toContainText("Handed over");
  expect(receiver.received).toHaveLength(3);
});

test("neither an undo nor a connection that has died leaves a post looking as if it will go out", async ({ planner, page, server, receiver }) => {
  const [id, other] = await planner.seed({ title: "Launch", x: "Version 3", date: "2027-01-20" }, { title: "Other", x: "Now", date: "2027-01-21" });
  const { editor, toasts } = planner;
  await planner.open(`/post/${id}`);
  await button(editor, "Queue").click();
  await expectState(server, id, "queued");
  await page.keyboard.press("Escape");
  await planner.drag(planner.card(id), planner.day("2027-01-18"));
  await button(toasts, "Undo").click();
  await expect(toasts).toContainText("That does not queue it again");
  await button(toasts, "Queue again").click();
  await expectState(server, id, "queued");

  receiver.answer = (response) => response.writeHead(410).end();
  await planner.open(`/post/${other}`);
  await button(editor, "Queue").click();
  await expectState(server, other, "queued");
  await server.kill();
  await server.start({ at: "2027-01-20T08:30:00Z" });
  await expectState(server, id, "failed");
  await planner.open("/");
  await expect(planner.card(other).getByRole("img", { name: "Queued, but X has to be connected again" })).toBeVisible();
  await planner.open(`/post/${other}?pane=post`);
  await expect(editor).toContainText("It will not go out unless the account is connected again.");
});
