// What a card shows of its post, and how many cards a day has room for.
import { expect, test } from "../support/fixtures.js";
import { picture } from "../support/posts.js";

const MAYA = "linkedin_maya";
const OTHER_NETWORKS = ["bluesky", "mastodon", "threads", "facebook"];

const addMaya = (planner) => planner.command({ settings: { add_account: { network: "linkedin", name: "Maya" } } });
const change = (planner, post, op) => planner.command({ posts: [{ post, op }] });
const setTimes = (planner, post, times) => change(planner, post, { set_times: { times } });
const widthOf = async (locator) => (await locator.boundingBox()).width;
const postsOn = (date, count) => Array.from({ length: count }, (_, index) => ({ title: `Post ${index}`, x: "a", date, time: `1${index}:00` }));

async function addImage(planner, post, colour) {
  const { buffer } = await picture(planner.page, colour);
  await change(planner, post, { add_image: await planner.upload(buffer) });
}

test("a card has a thumbnail where there is room, and otherwise says that it has media", async ({ planner, page }) => {
  const [alone, draft, crowded] = await planner.seed({ title: "Alone", x: "The start of the copy", date: "2027-01-19" }, { title: "Draft" }, ...postsOn("2027-01-20", 4));
  for (const [post, colour] of [[alone, "teal"], [alone, "navy"], [draft, "teal"], [crowded, "teal"]]) await addImage(planner, post, colour);
  const thumbnail = (id) => planner.card(id).locator("img");

  await planner.open("/month/2027-01");
  await expect(thumbnail(draft)).toHaveJSProperty("naturalWidth", 800);
  await expect(planner.card(crowded).getByRole("img", { name: "1 image" })).toBeVisible();
  await expect(thumbnail(crowded)).toHaveCount(0);
  for (const path of ["/month/2027-01", "/week/2027-01-18", "/list"]) {
    await planner.open(path);
    await expect(planner.card(alone).getByRole("img", { name: "2 images" })).toBeVisible();
    await expect(thumbnail(alone)).toHaveJSProperty("naturalWidth", 800);
    if (!path.includes("month")) await expect(planner.card(alone)).toContainText("The start of the copy");
  }

  const loaded = await planner.card(alone).boundingBox();
  await page.route("**/thumbnail", (route) => route.abort());
  await planner.open("/list");
  await expect(thumbnail(alone)).toHaveJSProperty("naturalWidth", 0);
  await expect.poll(() => planner.card(alone).boundingBox()).toEqual(loaded);
});

test("a card can be dragged by its thumbnail", async ({ planner }) => {
  const [id] = await planner.seed({ title: "Pictured", x: "a", date: "2027-01-19" });
  await addImage(planner, id, "teal");
  await planner.open("/week/2027-01-18");
  await planner.drag(planner.card(id).getByRole("img", { name: "1 image" }), planner.day("2027-01-21").locator('[data-time="11:00"]'));
  await expect(planner.card(id, planner.day("2027-01-21"))).toContainText("11:00");
});

test("a card names what a network would refuse of its media, until that is mended", async ({ planner }) => {
  await planner.command({ settings: { account: ["instagram", { on: true }] } });
  const [id] = await planner.seed({ title: "Words alone", instagram: "a", date: "2027-01-19" });
  await planner.open();
  const problem = planner.card(id).getByRole("img", { name: /^Instagram needs/ });
  await expect(problem).toBeVisible();
  await addImage(planner, id, "teal");
  await expect(problem).toBeHidden();
});

test("a small laptop shows three posts a day in five weeks and in six, and says how many more", async ({ planner, page }) => {
  await page.setViewportSize({ width: 1366, height: 680 });
  for (const month of ["2027-04", "2027-05"]) {
    await planner.seed(...postsOn(`${month}-11`, 2), ...postsOn(`${month}-12`, 3), ...postsOn(`${month}-13`, 7));
    await planner.open(`/month/${month}`);
    for (const [day, count] of [[11, 2], [12, 3], [13, 3]]) {
      const cards = planner.day(`${month}-${day}`).locator(planner.cards);
      await expect(cards).toHaveCount(count);
      await expect(cards.last()).toBeInViewport({ ratio: 1 });
    }
    await expect(planner.days.last()).toBeInViewport({ ratio: 0.99 });
    await planner.day(`${month}-13`).getByRole("button", { name: "+4 more" }).click();
    await expect(planner.day(`${month}-13`).getByRole("group").locator(planner.cards)).toHaveCount(7);
  }
});

test("empty weekends are narrow if the team likes, hold still during a drag, and take a drop", async ({ planner, page }) => {
  const [id] = await planner.seed({ title: "Moving", x: "a", date: "2027-01-19" });
  const [friday, saturday, sunday] = [22, 23, 24].map((day) => planner.day(`2027-01-${day}`));
  const isNarrow = async (day) => (await widthOf(day)) < (await widthOf(friday)) / 2;
  const narrowness = () => Promise.all([saturday, sunday].map(isNarrow));
  await planner.open("/settings/calendar");
  expect(await narrowness()).toEqual([false, false]);
  await page.getByLabel("Narrow Saturday and Sunday").check();
  await expect.poll(narrowness).toEqual([true, true]);
  await page.keyboard.press("Escape");

  const before = await saturday.boundingBox();
  await planner.lift(planner.card(id), 40, 0);
  const [colleagues] = await planner.seed({ title: "On Sunday", x: "a", date: "2027-01-31" });
  await expect(planner.card(colleagues)).toBeAttached();
  expect(await saturday.boundingBox()).toEqual(before);
  await page.mouse.move(before.x + before.width / 2, before.y + before.height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(planner.card(id, saturday)).toBeVisible();
  await expect.poll(narrowness).toEqual([false, false]);

  await planner.open("/week/2027-01-18");
  await expect.poll(narrowness).toEqual([false, true]);
});

test("an agent's mark is an icon, and only the selection is an outline", async ({ planner, server }) => {
  const [plain, selected] = await planner.seed(...postsOn("2027-01-19", 2));
  const { data } = await server.call("plan_posts", { posts: [{ title: "By an agent", copy: { x: "a" }, date: "2027-01-20" }] });
  await planner.open();
  await planner.card(selected).click({ modifiers: ["Shift"] });
  const [marked, outline] = [data.posts[0].id, (id) => planner.card(id).evaluate((card) => getComputedStyle(card).boxShadow)];
  await expect(planner.card(marked).getByRole("img", { name: "Changed by an agent" })).toBeVisible();
  await expect(planner.card(selected).getByRole("img", { name: "Selected" })).toBeVisible();
  expect(await outline(marked)).toBe(await outline(plain));
  expect(await outline(selected)).not.toBe(await outline(plain));
});

test("accounts on one network are told apart, and the week and the list give their own times", async ({ planner }) => {
  const [plain] = await planner.seed({ title: "Plain", linkedin: "a", x: "a", date: "2027-01-20" });
  await planner.open();
  await expect(planner.card(plain).getByRole("img", { name: "LinkedIn", exact: true })).toBeVisible();
  await expect(planner.card(plain).locator(".account-picture")).toHaveCount(0);

  await addMaya(planner);
  const [id] = await planner.seed({ title: "Launch", linkedin: "a", [MAYA]: "b", x: "c", date: "2027-01-19" });
  await setTimes(planner, id, { [MAYA]: "14:00:00" });
  await expect(planner.card(id).getByRole("img", { name: "LinkedIn, LinkedIn (Maya) at 14:00 and X" })).toBeVisible();
  await expect(planner.card(id).locator("[data-initials=M]")).toBeVisible();
  for (const [path, words] of [["/week/2027-01-18", "14:00"], ["/list", "Maya · 14:00"]]) {
    await planner.open(path);
    await expect(planner.card(id).getByRole("img", { name: "LinkedIn (Maya) at 14:00" })).toHaveText(words);
  }
});

test("many accounts never overlap, and those left out are counted and named", async ({ planner, page }) => {
  await addMaya(planner);
  for (const network of OTHER_NETWORKS) await planner.command({ settings: { account: [network, { on: true }] } });
  const accounts = ["linkedin", MAYA, "x", ...OTHER_NETWORKS];
  const [id] = await planner.seed({ title: "Everywhere", date: "2027-01-19", ...Object.fromEntries(accounts.map((key) => [key, "a"])) });
  await planner.open();
  const marks = planner.card(id).getByRole("img", { name: "LinkedIn, LinkedIn (Maya), X, Bluesky, Mastodon, Threads and Facebook" });
  const layout = (row) => {
    const [frame, boxes] = [row.getBoundingClientRect(), [...row.children].map((mark) => mark.getBoundingClientRect())];
    const areInLine = boxes.every((box, index) => box.left >= (boxes[index - 1]?.right ?? frame.left) && box.right <= frame.right);
    return { areInLine, count: boxes.length + Number(row.dataset.rest ?? 0), hasWrapped: row.scrollHeight > row.clientHeight + 4 };
  };
  for (const width of [1920, 1440, 1100]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => marks.evaluate(layout)).toEqual({ areInLine: true, count: accounts.length, hasWrapped: false });
  }
  await expect(marks).toHaveAttribute("data-rest", /^\+[3-6]$/);
});

test("a post is due, and late, by the next of its accounts", async ({ planner, page, server }) => {
  const [staggered, early, noon] = await planner.seed(
    { title: "Staggered", linkedin: "a", x: "b", date: "2027-01-12", time: "09:00" },
    { title: "Early on X", linkedin: "a", x: "b", date: "2027-01-12", time: "16:00" },
    { title: "Noon", x: "b", date: "2027-01-12", time: "12:00" },
  );
  await setTimes(planner, staggered, { x: "15:00:00" });
  await setTimes(planner, early, { x: "09:30:00" });
  await server.restart({ at: "2027-01-12T09:00:00Z" });
  await change(planner, staggered, { mark_posted: { network: "linkedin", link: "" } });
  await planner.open();
  await expect(page.getByRole("region", { name: "Due to post" }).getByRole("link")).toHaveText([
    /Overdue · 09:30 · X\s*Early on X/,
    /Today · 12:00\s*Noon/,
    /Today · 15:00 · X\s*Staggered/,
  ]);
  const due = (id) => planner.card(id).getByRole("img", { name: "Due", exact: true });
  await expect(due(early)).toBeVisible();
  for (const id of [staggered, noon]) await expect(due(id)).toHaveCount(0);
});

test("an account's own slots show under its filter, and guide a draft that is for it", async ({ planner, page, server }) => {
  await addMaya(planner);
  await planner.command({ settings: { add_slots: ["Tue", "Wed", "Thu"].map((day) => ({ day, time: "17:00:00", account: MAYA })) } });
  const [hers, , draft] = await planner.seed(
    { title: "Hers", x: "a", [MAYA]: "a", date: "2027-01-19", time: "08:00" },
    { title: "Not hers", x: "a", date: "2027-01-20", time: "17:00" },
    { title: "Her draft", [MAYA]: "a" },
  );
  await setTimes(planner, hers, { [MAYA]: "17:00:00" });
  const slots = (day) => planner.day(`2027-01-${day}`).getByRole("button", { name: "Free slot" });

  await planner.open("/month/2027-01");
  await expect(slots(21)).toHaveText(["09:30"]);
  const thursday = await planner.day("2027-01-21").boundingBox();
  await planner.lift(planner.card(draft), 40, 0);
  await page.mouse.move(thursday.x + 40, thursday.y + thursday.height - 10);
  await expect(page.locator(".ghost-landing")).toContainText("17:00");
  await page.mouse.up();
  await expect.poll(async () => (await server.stored(draft)).schedule?.utc).toBe("2027-01-21T16:00:00Z");

  await planner.open(`/month/2027-01?network=${MAYA}`);
  await expect(slots(20)).toHaveText(["17:00"]);
  await expect(slots(19)).toHaveCount(0);
  await slots(20).click();
  await expect(planner.editor.getByLabel("Time", { exact: true })).toHaveValue("17:00");
});
