// Videos and PDFs: getting them to the server, saying where they go, and how each network shows a post.
import { rmSync } from "node:fs";
import { MEGABYTE, largeVideo, pdf, video } from "../support/files.js";
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";

const POST = { title: "Version 3", linkedin: "Version 3 is here.", x: "Version 3 is here.", date: "2027-01-19" };
const media = (planner) => planner.editor.getByRole("region", { name: "Media" });
const file = (planner, name) => media(planner).getByRole("listitem", { name });
const add = (planner, files) => planner.editor.getByLabel("Add image, video or PDF").setInputFiles(files);
const preview = (planner, caption) => planner.editor.getByRole("article", { name: `Preview on ${caption}`, exact: true });
const press = (planner, name) => planner.editor.getByRole("button", { name, exact: true }).click();
const change = (planner, account, what) => planner.command({ settings: { account: [account, what] } });

async function openPost(planner, post = POST) {
  const [id] = await planner.seed(post);
  await planner.open(`/post/${id}`);
  return id;
}

async function slowDownUploads(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: MEGABYTE / 2 });
}

test("a video shows its length, plays in the preview and is handed over", async ({ planner, page }) => {
  await openPost(planner);
  await add(planner, video());
  await expect(file(planner, "video 1")).toContainText(/Video · 0:04.*All accounts/);
  const player = preview(planner, "X").locator("video");
  await player.press("Space");
  await planner.field("X").fill("Typing does not stop it.");
  await planner.expectSaved();
  await expect.poll(() => player.evaluate((element) => element.currentTime)).toBeGreaterThan(2);

  await press(planner, "Posting");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Download video 1" }).click()]);
  expect(download.suggestedFilename()).toBe("Version 3.mp4");
});

test("a PDF is put right with one click, which Undo takes back, and opens from the preview", async ({ planner, page }) => {
  await planner.command({ settings: { add_account: { network: "linkedin", name: "Maya" } } });
  await change(planner, "linkedin", { name: "Example Ltd" });
  await openPost(planner, { ...POST, linkedin_maya: "We shipped it." });
  await add(planner, pdf(6));
  await expect(file(planner, "PDF 1")).toContainText("PDF · 6 pages");
  await expect(media(planner)).toContainText("X takes no PDFs.");
  await press(planner, "Use it for Example Ltd and Maya only");
  await expect(media(planner)).not.toContainText("takes no");
  await expect(planner.toasts).toContainText("The PDF is for Example Ltd and Maya only");
  await planner.toasts.getByRole("button", { name: "Undo" }).click();
  await expect(media(planner)).toContainText("X takes no PDFs.");

  await file(planner, "PDF 1").getByRole("button", { name: "All accounts" }).click();
  for (const name of ["X", "LinkedIn (Maya)"]) await page.getByRole("checkbox", { name, exact: true }).uncheck();
  await expect(page.getByRole("checkbox", { name: "LinkedIn (Example Ltd)" })).toBeDisabled();
  await page.keyboard.press("Escape");
  await expect(file(planner, "PDF 1")).toContainText("Example Ltd only");
  await expect(planner.editor.getByRole("link", { name: "Open the PDF" })).toHaveCount(1);
  const opened = page.context().waitForEvent("response", (response) => response.url().endsWith("/original"));
  await preview(planner, "LinkedIn (Example Ltd)").getByRole("link", { name: "Open the PDF" }).click();
  expect((await opened).headers()["content-type"]).toBe("application/pdf");
  await press(planner, "History");
  await expect(planner.editor).toContainText("Used PDF 1 for Example Ltd only");
});

test("each part of a thread has its own files, and moving one needs a new approval", async ({ planner, page, server }) => {
  const id = await openPost(planner, { title: "Thread", x: "One\n---\nTwo", date: "2027-01-19" });
  await add(planner, [await picture(page, "teal"), video({ isMov: true })]);
  await expect(media(planner)).toContainText("X takes a video only by itself (part 1).");
  await press(planner, "Move the video to part 2");
  const parts = preview(planner, "X").locator(".preview-part");
  await expect(parts.nth(1).locator("video")).toBeVisible();
  await expect(parts.nth(0).locator("img, video")).toHaveCount(1);
  await press(planner, "Posting");
  await expect(page.getByRole("region", { name: "Files to attach" }).getByRole("listitem")).toHaveText([
    /image 1For part 1 on X/,
    /video 1For part 2 on X/,
  ]);

  await planner.expectSaved();
  await planner.command({ posts: [{ post: id, op: { approve: { seen: (await server.stored(id)).revision } } }] });
  await expect(planner.editor.getByRole("button", { name: /Approved/ })).toBeVisible();
  await file(planner, "image 1").getByRole("button", { name: "Part 1" }).click();
  await press(planner, "Part 2");
  await expect(planner.editor.getByRole("button", { name: /Needs review/ })).toBeVisible();
});

test("a file for a post with one account and one part offers no choice", async ({ planner, page }) => {
  await change(planner, "linkedin", { on: false });
  await openPost(planner, { x: "Hello" });
  await add(planner, await picture(page, "teal"));
  await expect(file(planner, "image 1").getByRole("button")).toHaveCount(1);
  await expect(file(planner, "image 1")).not.toContainText("All accounts");
});

test("a large upload shows its progress, holds up neither text nor an image, and is cancelled", async ({ planner, page, server }, info) => {
  const id = await openPost(planner);
  await slowDownUploads(page);
  await add(planner, largeVideo(info.outputPath("long.mp4"), 60 * MEGABYTE));
  const progress = media(planner).getByRole("progressbar", { name: "Sending long.mp4" });
  await expect.poll(() => progress.evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await planner.field("X").fill("Saved meanwhile");
  await add(planner, await picture(page, "teal"));
  await expect.poll(() => server.stored(id)).toMatchObject({ copy: { x: "Saved meanwhile" }, images: [{}] });

  const aborted = page.waitForEvent("requestfailed", (request) => request.url().endsWith("/api/images"));
  await press(planner, "Cancel long.mp4");
  await aborted;
  await planner.expectSaved();
  await page.reload();
  await expect(media(planner).getByRole("listitem")).toHaveCount(1);
});

const keptFiles = (page) =>
  page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    return answer((await answer(indexedDB.open("postboard"))).transaction("uploads").objectStore("uploads").count());
  });

test("a post is not marked while a file is on its way, which the calendar shows too", async ({ planner, page }, info) => {
  await openPost(planner);
  await slowDownUploads(page);
  await add(planner, largeVideo(info.outputPath("long.mp4"), 30 * MEGABYTE));
  await press(planner, "Posting");
  await expect(page.getByRole("region", { name: "Post on X" }).getByRole("button", { name: "Mark as posted" })).toBeDisabled();
  await press(planner, "Close");
  await expect(page.getByRole("progressbar", { name: "Upload", exact: true })).toBeVisible();
});

test("a large video outlasts a stopped server and a closed tab, and then leaves the browser", async ({ planner, page, server }, info) => {
  const id = await openPost(planner);
  await server.kill();
  await add(planner, largeVideo(info.outputPath("long.mp4"), 30 * MEGABYTE));
  await expect(media(planner)).toContainText("Waiting for the server");
  await expect.poll(() => keptFiles(page)).toBe(1);
  await page.close();
  await server.start();
  const tab = await planner.newTab(`/post/${id}`);
  await expect(file(tab, "video 1")).toContainText("0:04", { timeout: 30_000 });
  await expect.poll(() => keptFiles(tab.page)).toBe(0);
});

test("without room in the browser, a video waits in the tab, and one that has gone is named", async ({ planner, page, server }, info) => {
  await openPost(planner);
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: server.url, quotaSize: MEGABYTE });
  await server.kill();
  const paths = ["kept.mp4", "gone.mp4"].map((name, index) => largeVideo(info.outputPath(name), (30 + index) * MEGABYTE));
  await add(planner, paths);
  await expect(media(planner).getByText("no room to keep it, so leave this tab open")).toHaveCount(2);
  rmSync(paths[1]);
  await server.start();
  await expect(planner.toasts).toContainText("“gone.mp4” was not added. The file could not be read.", { timeout: 30_000 });
  await expect(media(planner).getByRole("listitem")).toHaveText([/Video · 0:04/]);
});

test("a file that is too large is refused before anything is sent", async ({ planner, page }, info) => {
  await openPost(planner);
  const sent = [];
  page.on("request", (request) => request.url().endsWith("/api/images") && sent.push(request));
  for (const [name, megabytes, refusal] of [["film.mp4", 500, "A video"], ["book.pdf", 100, "A PDF"]]) {
    await add(planner, largeVideo(info.outputPath(name), megabytes * MEGABYTE + 1));
    await expect(planner.toasts).toContainText(`“${name}” was not added. ${refusal} can be at most ${megabytes} MB.`);
  }
  expect(sent).toEqual([]);
});

test("previews show links, mentions, own times, the warning and the first comment as each network would", async ({ planner, page }) => {
  for (const account of ["mastodon", "instagram"]) await change(planner, account, { on: true });
  await change(planner, "x", { handle: "example" });
  const copy = "Thanks @ada (ada@example.org): https://example.com/blog/version-3-is-here";
  const [id] = await planner.seed({ linkedin: copy, x: copy, mastodon: copy, instagram: copy, date: "2027-01-19" });
  const text = { "content_warning.mastodon": "Work talk", "first_comment.linkedin": "Ask us anything", "first_comment.x": "More soon" };
  await planner.command({ posts: [{ edit: { base: 1, text } }, { set_times: { times: { x: "17:00:00" } } }].map((op) => ({ post: id, op })) });
  await planner.open(`/post/${id}`);
  const [linkedin, x, mastodon, instagram] = ["LinkedIn", "X", "Mastodon", "Instagram"].map((name) => preview(planner, name));

  await expect(linkedin.locator(".preview-link")).toHaveText(["https://lnkd.in/…"]);
  await expect(linkedin).toContainText(/09:30.*First comment: .*Ask us anything/);
  await expect(x.locator(".preview-link")).toHaveText(["@ada", "example.com/blog/version-3…"]);
  await expect(x.locator(".preview-part")).toHaveText([/@example · .*17:00/, /More soon/]);
  await expect(x.locator(".link-card")).toHaveText("example.com");
  await expect(instagram.locator(".preview-link")).toHaveText(["@ada"]);
  await expect(mastodon.getByText("Work talk")).toBeVisible();
  await expect(mastodon.getByText("Thanks")).toBeHidden();
  await mastodon.getByRole("button", { name: "Show more" }).click();
  await expect(mastodon.getByText("Thanks")).toBeVisible();

  await expect(media(planner)).toContainText("Instagram needs an image or a video.");
  await add(planner, await picture(page, "teal"));
  await expect(media(planner)).not.toContainText("Instagram needs");
  await expect(planner.editor.locator(".link-card")).toHaveCount(0);
});
