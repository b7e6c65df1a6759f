// From the editor to Bluesky's real server and to an imitation of Mastodon, and read back from there.
import { once } from "node:events";
import { createServer } from "node:http";
import { counterparts } from "../support/counterparts.js";
import { expect, test as base } from "../support/fixtures.js";
import { picture } from "../support/posts.js";

const LINK = "https://example.org/launch/version-three?utm_source=social";
const test = base.extend(counterparts);
const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
const delivery = async (server, id, account) => (await server.stored(id)).delivery[account];

function connect(server, account, secret, ...details) {
  server.run(["account", "add", account]);
  server.run(["account", "connect", account, ...details, "--secret-stdin"], secret);
}

/** Stands in for the page that the copy links to. */
async function linkedPage(image) {
  const page = `<meta property="og:title" content="Version 3"><meta property="og:image" content="/card.png">`;
  const site = createServer(({ url }, response) => {
    if (url.endsWith(".png")) response.end(image.buffer);
    else response.setHeader("content-type", "text/html").end(page);
  });
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${site.address().port}`;
}

/** Each facet's feature, after the bytes of the text that it covers. */
function facets({ text, facets: all }) {
  const covered = ({ byteStart, byteEnd }) => Buffer.from(text).subarray(byteStart, byteEnd).toString();
  return all.map(({ index, features: [{ uri, tag, did }] }) => [covered(index), uri ?? tag ?? did]);
}

async function write(planner, name, copy, image) {
  await planner.field(name).fill(copy);
  await planner.editor.getByLabel("Add image").setInputFiles(image);
  await planner.field("Alt text").fill("A teal banner");
}

test("a queued thread with an image and a link reaches Bluesky at its time, in order", async ({ planner, page, server, bluesky }) => {
  const [acme, maya] = [await bluesky.addAccount("acmeworks"), await bluesky.addAccount("mayalin")];
  connect(server, "bluesky", acme.appPassword, "--server", bluesky.url, "--handle", acme.handle);
  const [id] = await planner.seed({ title: "Launch", bluesky: "Draft", date: "2027-01-13" });
  await planner.open(`/post/${id}`);
  const image = await picture(page, "teal");
  const parts = ["Größer 🚀 #café, by @mayalin.example.com and @nobodyhere.example.com", `👩‍👩‍👧 Read ${LINK} today`, "The end"];
  await write(planner, "Bluesky", parts.join("\n---\n"), image);
  await press(planner.editor, "Queue");
  await expect.poll(() => delivery(server, id, "bluesky")).toMatchObject({ state: "queued" });
  expect(await bluesky.posts(acme)).toEqual([]);

  server.standIn = await linkedPage(image);
  await server.restart({ at: "2027-01-13T08:29:58Z" });
  await expect.poll(() => delivery(server, id, "bluesky"), { timeout: 30_000 }).toMatchObject({ state: "posted" });
  const posts = await bluesky.posts(acme);
  const [first, second, third] = posts.map(({ value }) => value);
  const [root, parent] = posts.map(({ uri, cid }) => ({ uri, cid }));
  expect(posts.map(({ value }) => value.text)).toEqual([parts[0], "👩‍👩‍👧 Read example.org/launch/versi... today", "The end"]);
  expect([first.reply, second.reply, third.reply]).toEqual([undefined, { root, parent: root }, { root, parent }]);
  expect(first.createdAt >= "2027-01-13T08:30" && first.createdAt < second.createdAt && second.createdAt < third.createdAt).toBe(true);
  expect(facets(first)).toEqual([
    ["#café", "café"],
    ["@mayalin.example.com", maya.did],
  ]);
  expect(facets(second)).toEqual([["example.org/launch/versi...", LINK]]);
  expect(first.embed.images).toMatchObject([{ alt: "A teal banner", aspectRatio: { width: 1200, height: 630 } }]);
  expect(await bluesky.blob(acme, first.embed.images[0].image)).toEqual(image.buffer);
  expect(second.embed.external).toMatchObject({ uri: LINK, title: "Version 3", thumb: { mimeType: "image/png" } });
  expect((await delivery(server, id, "bluesky")).link).toBe(`https://bsky.app/profile/${acme.did}/post/${root.uri.split("/").pop()}`);

  // Five images are a gallery, which the server checks against its own lexicon.
  const [gallery] = await planner.seed({ title: "Gallery", bluesky: "Five", date: "2027-01-14" });
  await planner.open(`/post/${gallery}`);
  const images = await Promise.all(["red", "green", "blue", "navy", "gold"].map((colour) => picture(page, colour)));
  await planner.editor.getByLabel("Add image").setInputFiles(images);
  await expect(planner.field("Alt text")).toHaveCount(5);
  await planner.expectSaved();
  await press(planner.editor, "Queue");
  await press(planner.editor, "Queued");
  await press(planner.editor, "Post now…");
  await press(page, "Post now");
  await expect.poll(() => delivery(server, gallery, "bluesky")).toMatchObject({ state: "posted" });
  const { embed } = (await bluesky.posts(acme))[3].value;
  expect([embed.$type, embed.items.length]).toEqual(["app.bsky.embed.gallery", 5]);
});

test("a thread with an image, a link, a warning and a first comment is posted to Mastodon now", async ({ planner, page, server, mastodon }) => {
  connect(server, "mastodon", mastodon.token, "--server", mastodon.url);
  const [id] = await planner.seed({ title: "Launch", mastodon: "Draft", date: "2027-01-13" });
  await planner.open(`/post/${id}`);
  const image = await picture(page, "teal");
  await write(planner, "Mastodon", `Größer 🚀 #launch\n---\nRead ${LINK}`, image);
  for (const [extra, text] of Object.entries({ "Content warning": "Work", "First comment": "Ask us anything" })) {
    await press(planner.editor, "Options for Mastodon");
    await planner.editor.getByRole("button", { name: extra }).click();
    await planner.field(`${extra} on Mastodon`).fill(text);
  }
  await press(planner.editor, "Queue");
  await press(planner.editor, "Queued");
  await press(planner.editor, "Post now…");
  await press(page, "Post now");
  await expect.poll(() => delivery(server, id, "mastodon")).toMatchObject({ state: "posted" });

  const posts = await mastodon.posts();
  expect(posts).toMatchObject([
    { text: "Größer 🚀 #launch", spoiler_text: "Work", in_reply_to_id: null, media_attachments: [{ description: "A teal banner" }] },
    { text: `Read ${LINK}`, spoiler_text: "Work", in_reply_to_id: posts[0].id, media_attachments: [] },
    { text: "Ask us anything", spoiler_text: "Work", in_reply_to_id: posts[1].id },
  ]);
  const attached = await fetch(mastodon.url + new URL(posts[0].media_attachments[0].url).pathname);
  expect(Buffer.from(await attached.arrayBuffer())).toEqual(image.buffer);
  expect((await delivery(server, id, "mastodon")).link).toBe(posts[0].url);
});
