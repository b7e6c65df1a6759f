// Open tabs through a restore, and what the first release left unsent.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";

const post = (title, date) => ({ title, x: title, date });

test("an open tab shows the restored plan, even if its log has grown longer", async ({ planner, page, server }, info) => {
  const file = info.outputPath("plan.backup");
  const [kept] = await planner.seed(post("Kept", "2027-01-20"));
  server.run(["backup", file]);
  await planner.open();
  const [lost] = await planner.seed(post("Lost", "2027-01-21"));
  await planner.command({ settings: { timezone: "Asia/Tokyo" } });
  await server.call("schedule_post", { id: kept, date: "2027-01-25" });
  await expect(planner.card(kept, planner.day("2027-01-25"))).toContainText("17:30");
  await planner.card(lost).click();
  await expect(planner.field("X")).toHaveValue("Lost");

  await server.kill();
  server.run(["restore", file]);
  for (const day of ["sunday", "monday", "sunday", "monday"]) server.run(["settings", "set", "week-start", day]);
  await server.start();

  await expect(planner.card(kept, planner.day("2027-01-20"))).toContainText(/0?9:30/);
  await expect(planner.card(lost)).toHaveCount(0);
  await expect(page.getByText("There is no post at this address.")).toBeVisible();
  const [since] = await planner.seed(post("Since", "2027-01-22"));
  await expect(planner.card(since)).toBeVisible();
});

test("text typed during a restore is kept", async ({ planner, server }, info) => {
  const file = info.outputPath("plan.backup");
  const [id] = await planner.seed(post("Old", "2027-01-20"));
  // This also makes the token, which must be in the backup to work afterwards.
  expect((await server.stored(id)).copy.x).toBe("Old");
  server.run(["backup", file]);
  await planner.open(`/post/${id}`);
  await planner.field("X").fill("Newer");
  await expect.poll(async () => (await server.stored(id)).copy.x).toBe("Newer");
  await planner.expectSaved();

  await server.kill();
  await planner.field("X").fill("Newest");
  server.run(["restore", file]);
  await server.start();
  await planner.editor.getByRole("button", { name: "Keep mine" }).click();
  await planner.expectSaved();
  expect((await server.stored(id)).copy.x).toBe("Newest");
});

test("an outbox in the first stored form is sent whole", async ({ planner, page, server }) => {
  await planner.open();
  const upload = async (colour) => (await page.request.post(`${server.url}/api/images`, { data: (await picture(page, colour)).buffer })).json();
  const [first, second, third] = [await upload("red"), await upload("green"), await upload("blue")];
  const id = "0000000001";
  const ops = [
    { create: { text: { title: "Old", "copy.x": "One", "copy.linkedin": "Two" }, labels: [], images: [first], when: null } },
    { add_image: second },
    { add_image: third },
    { edit: { base: 1, text: { [`alt.${third.id}`]: "Blue" }, labels: null } },
    { move_image: { image: third.id, to: 0 } },
    { remove_image: first.id },
    { schedule: { at: { date: "2027-01-20", time: "10:00:00", zone: null } } },
    { mark_posted: { network: "linkedin", link: "" } },
    { unmark_posted: "linkedin" },
    { mark_posted: { network: "x", link: "https://x.example/1" } },
  ];
  const outbox = ops.map((op, index) => ({ id: `00000000000${index}`, action: { posts: [{ post: id, op }] } }));
  outbox.push({ id: "00000000000a", action: { settings: { account: ["bluesky", { on: true }] } } });
  outbox.push({ id: "00000000000b", action: { settings: { add_slots: [{ day: "Sat", time: "11:00:00" }] } } });
  const { me } = (await (await page.request.get(`${server.url}/api/session`)).json()).signed_in;
  await page.evaluate(([key, record]) => localStorage.setItem(key, record), [`postboard.unsaved.${me.id}.old`, JSON.stringify({ outbox, typing: [] })]);
  await page.reload();

  await expect(planner.day("2027-01-16").getByRole("button", { name: "Free slot" })).toHaveText("11:00");
  const stored = await server.stored(id);
  expect(stored).toMatchObject({ schedule: { date: "2027-01-20" }, images: [{ alt: "Blue" }, { alt: "" }], length: { bluesky: { used: 0 } } });
  expect(stored.posted).toEqual({ x: { link: "https://x.example/1" } });
});
