// axe finds nothing on any screen, and nothing scrolls sideways: light and dark, wide and narrow.
import axe from "axe-core";
import { pdf, video } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { crowdedMonth, picture } from "../support/posts.js";
import { ODD_SHEET } from "../support/sheets.js";
import { LAUNCH_PLAN, WEBINAR } from "../support/tools.js";

async function audit(page, screen) {
  await page.evaluate(`window.axe || ${axe.source}`);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false, rules: { "target-size": { enabled: true } } }));
    const found = violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
  const sideways = () =>
    [document.documentElement, ...document.querySelectorAll("dialog[open], dialog[open] [role=group], .agenda, .week, .month, .panel-body")]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className || element.tagName);
  expect.soft(await page.evaluate(sideways), `${screen} scrolls sideways`).toEqual([]);
}

for (const viewport of [{ width: 1440, height: 900 }, { width: 390, height: 844 }]) {
  test.describe(`at ${viewport.width} px`, () => {
    test.use({ viewport });

    test("the way in", async ({ page, newServer: server }) => {
      await server.start();
      for (const address of [server.url, await server.printedLink(), `${server.url}/reset#unknown`, `${server.url}/join#unknown`]) {
        await page.goto(address);
        await page.getByRole("heading").waitFor();
        await audit(page, address);
      }
      await server.kill();
      await server.startTeam();
      await page.goto(server.url);
      await page.getByRole("heading", { name: "Sign in" }).waitFor();
      await audit(page, "sign-in");
    });

    test("the calendar", async ({ planner, page, server }) => {
      await planner.open("/month/2027-01");
      await page.getByText("Nothing planned yet").waitFor();
      await audit(page, "empty");
      const [id] = await planner.seed({ ...WEBINAR, x: "x".repeat(300), labels: ["events"], date: "2027-01-12" }, WEBINAR);
      await planner.seed(...crowdedMonth("2027-01", 217).filter((post) => post.date === "2027-01-14"));
      await server.call("plan_posts", LAUNCH_PLAN);
      await planner.command({ settings: { add_account: { network: "linkedin", name: "Maya" } } });
      const image = await planner.upload((await picture(page, "teal")).buffer);
      const ops = [{ add_account: "linkedin_maya" }, { add_image: image }, { set_times: { times: { x: "14:00:00" } } }];
      for (const op of ops) await planner.command({ posts: [{ post: id, op }] });
      for (const path of ["/list", "/week/2027-01-11", "/month/2027-01"]) {
        await planner.open(path);
        await planner.card(id).waitFor();
        await audit(page, path);
      }
      await page.setViewportSize({ ...viewport, height: 680 });
      await audit(page, "a low month");
      await page.setViewportSize(viewport);
      for (const name of [/more$/, "Filter", "Account", "Search"]) {
        await page.getByRole("button", { name }).click();
        await audit(page, name);
        await page.keyboard.press("Escape");
      }
      for (const key of ["?", "m", "x"]) {
        await planner.card(id).getByRole("link").press(key);
        await audit(page, key);
        await page.keyboard.press("Escape");
      }
      await server.kill();
      await page.getByText("Offline.").waitFor();
      await audit(page, "offline");
    });

    test("the import and the feed", async ({ planner, page }) => {
      await planner.open("/import");
      await page.getByLabel("Choose a file").setInputFiles(ODD_SHEET);
      await page.getByRole("button", { name: "Day first" }).waitFor();
      await audit(page, "question");
      await page.getByRole("button", { name: "Day first" }).click();
      await page.getByLabel("Birdsite").waitFor();
      await audit(page, "preview");
      await page.getByRole("button", { name: "Import 3 posts" }).click();
      await planner.toasts.getByText("Imported").waitFor();
      await planner.open("/import");
      await page.getByText("Earlier imports").waitFor();
      await audit(page, "import");
      await planner.open("/settings/export");
      await page.getByRole("button", { name: "Make my feed address" }).click();
      await page.getByRole("button", { name: "Turn off" }).waitFor();
      await audit(page, "feed");
    });

    test("the editor", async ({ planner, page }) => {
      const x = `${"مرحبا ".repeat(60)}\n---\n#two example.com`;
      const [id] = await planner.seed({ ...WEBINAR, x, labels: ["events"], notes: "https://example.com/source", date: "2027-01-19" });
      await planner.open(`/post/${id}`);
      await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "navy"));
      await planner.field("Alt text").fill("A navy square");
      await planner.field("Title").fill("t".repeat(201));
      await planner.editor.getByRole("alert").waitFor();
      await planner.command({ posts: [{ post: id, op: { request_changes: "Shorter, as in https://example.com/style" } }] });
      await audit(page, "editor");
      for (const name of ["Post it…", "History", "Comments 1", "Changes requested", "Labels"]) {
        await planner.editor.getByRole("button", { name, exact: true }).press("Enter");
        await audit(page, name);
      }
    });

    test("the editor's files", async ({ planner, page }) => {
      for (const account of ["mastodon", "instagram"]) await planner.command({ settings: { account: [account, { on: true }] } });
      const [id] = await planner.seed({ ...WEBINAR, x: "One\n---\nTwo", mastodon: "Hello", instagram: "Hello" });
      await planner.open(`/post/${id}`);
      await planner.editor.getByLabel("Add image").setInputFiles([await picture(page, "navy"), video(), pdf(2)]);
      await planner.field("Document title").waitFor();
      await page.route("**/api/images", () => {});
      await planner.editor.getByLabel("Add image").setInputFiles(await picture(page, "teal"));
      await audit(page, "files");
      for (const name of ["Posting", /^video 1 is for/]) {
        await planner.editor.getByRole("button", { name }).press("Enter");
        await audit(page, name);
      }
    });

    test("the panel, the settings and the trash", async ({ planner, page }) => {
      const [id] = await planner.seed(WEBINAR);
      await planner.open();
      await planner.agentButton.click();
      await planner.call("plan_posts", LAUNCH_PLAN);
      await planner.call("schedule_post", { id, date: "2027-01-26" });
      await planner.call("get_post", { id: "unknown" });
      await planner.panel.getByRole("button", { name: "Try a tool" }).click();
      await planner.panel.getByRole("button", { name: "Run" }).click();
      for (const summary of await planner.panel.locator("summary").all()) await summary.press("Enter");
      const deleting = planner.call("delete_post", { id });
      await page.getByRole("alertdialog").waitFor();
      await audit(page, "panel");
      await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
      await deleting;

      await planner.open("/trash");
      await page.getByRole("button", { name: "Restore" }).waitFor();
      await audit(page, "trash");
      await planner.open("/settings");
      const sections = page.getByRole("navigation", { name: "Settings" }).getByRole("link");
      await sections.first().waitFor();
      for (const section of await sections.all()) {
        await section.click();
        await audit(page, await section.textContent());
      }
      await planner.open("/connect/x");
      await page.getByLabel("Client ID").waitFor();
      await audit(page, "connecting");
    });
  });
}
