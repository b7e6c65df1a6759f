// The Enter that confirms an input method's text, simulated: no test here runs Safari or a real input method.
// By MDN, Safari sends it after `compositionend`, so `isComposing` is false and only `keyCode` 229 tells it apart.
import { expect, test } from "../support/fixtures.js";

/** Composes `text` in the focused field, and confirms it in Safari's order of events. */
async function composeAsSafari(page, text) {
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => {
    window.heard = [];
    addEventListener("compositionend", () => window.heard.push("compositionend"), true);
    addEventListener("keydown", ({ key, keyCode, isComposing }) => window.heard.push({ key, keyCode, isComposing }), true);
  });
  await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  await session.send("Input.insertText", { text });
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229 });
  await session.send("Input.dispatchKeyEvent", { type: "keyUp", key: "Enter", code: "Enter", windowsVirtualKeyCode: 13 });
  expect(await page.evaluate(() => window.heard)).toEqual(["compositionend", { key: "Enter", keyCode: 229, isComposing: false }]);
}

test("Enter that confirms composed text stays in the title, and a plain one leaves it", async ({ planner, page }) => {
  await planner.open();
  await page.getByRole("button", { name: "New post" }).click();
  await expect(planner.field("Title")).toBeFocused();
  await composeAsSafari(page, "日本");
  await page.keyboard.type(" launch");
  await expect(planner.field("Title")).toHaveValue("日本 launch");

  await page.keyboard.press("Enter");
  await expect(planner.field("LinkedIn")).toBeFocused();
});

test("Enter that confirms composed text runs nothing in the palette, and a plain one does", async ({ planner, page }) => {
  await planner.seed({ title: "日本 launch" }, { title: "日本 recap" });
  await planner.open();
  await page.keyboard.press("Control+k");
  const search = page.getByRole("combobox", { name: "Search posts and actions" });
  await expect(search).toBeFocused();
  await composeAsSafari(page, "日本");
  // An Enter that was taken runs the first result as soon as the results come, which closes the palette.
  await expect(page.getByRole("option", { name: /日本/ })).toHaveCount(2);
  await page.keyboard.type(" recap");
  await expect(search).toHaveValue("日本 recap");
  await expect(page.getByRole("option", { name: /日本/ })).toHaveText([/日本 recap/]);
  await expect(planner.editor).toBeHidden();

  await page.keyboard.press("Enter");
  await expect(planner.field("Title")).toHaveValue("日本 recap");
});
