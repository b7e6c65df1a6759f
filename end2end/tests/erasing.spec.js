import { expect, test } from "../support/fixtures.js";
import { BEN } from "../support/server.js";

test("an admin erases a trashed post after a warning, and it leaves every open tab", async ({ planner, page, join }) => {
  const [secret, other] = await planner.seed({ title: "The key is hunter2" }, { title: "Old idea" });
  await planner.command({ posts: [secret, other].map((post) => ({ post, op: "trash" })) });
  const ben = await join(BEN);
  await ben.open("/trash");
  await expect(ben.page.getByRole("button", { name: "Restore" })).toHaveCount(2);
  await expect(ben.page.getByRole("button", { name: "Erase" })).toHaveCount(0);
  await ben.page.getByRole("link", { name: "hunter2" }).click();
  await expect(ben.field("Title")).toHaveValue("The key is hunter2");

  await planner.open("/trash");
  const question = page.getByRole("dialog", { name: "for good?" });
  await page.getByRole("button", { name: "Erase The key is hunter2" }).click();
  await expect(question).toContainText("Backups and exports that were made before now still hold it.");
  await question.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("button", { name: "Restore" })).toHaveCount(2);

  await page.getByRole("button", { name: "Erase The key is hunter2" }).click();
  await question.getByRole("button", { name: "Erase" }).click();
  await expect(page.getByText("The post is erased.").first()).toBeVisible();
  await expect(page.getByRole("dialog", { name: "Trash" }).getByRole("link")).toHaveText(["Old idea"]);
  await expect(ben.page.getByRole("dialog")).toHaveAccessibleName("No such post");
  for (const tab of [page, ben.page]) await expect(tab.locator("body")).not.toContainText("hunter2");
});
