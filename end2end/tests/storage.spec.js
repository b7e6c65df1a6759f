// Open tabs through a restore.
import { expect, test } from "../support/fixtures.js";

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
