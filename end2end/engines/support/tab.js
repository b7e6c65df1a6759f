// A tab of Firefox or WebKit, in the product's own words.
import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { PASSWORD } from "../../support/server.js";
import { Locator, eventually } from "./locator.js";

export class Tab extends Locator {
  constructor(driver, server) {
    super(driver);
    this.driver = driver;
    this.server = server;
    this.editor = this.role("dialog", "Post");
    this.panel = this.role("complementary", "Agent connection");
    this.tray = this.role("complementary", "Drafts");
    this.toasts = this.role("region", "Notices");
    this.cards = this.css("[data-post]");
    this.agentButton = this.role("button", /^Agent/);
  }

  /** Sets the cookie without the form. */
  async signIn({ email }) {
    await this.driver.get(`${this.server.url}/healthz`);
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ email, password: PASSWORD }) };
    const response = await fetch(`${this.server.url}/api/session`, request);
    expect(response.ok).toBe(true);
    const [, name, value] = response.headers.get("set-cookie").match(/(.*?)=([^;]*)/);
    await this.driver.manage().addCookie({ name, value, httpOnly: true, sameSite: "Lax" });
  }

  async open(path = "/") {
    await this.driver.get(this.server.url + path);
    await this.expectReady();
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.expectReady();
  }

  expectReady() {
    return this.agentButton.expectText(/tools|no WebMCP/);
  }

  expectAddress(pattern) {
    return eventually(async () => expect(await this.driver.getCurrentUrl()).toMatch(pattern));
  }

  expectSaved() {
    return this.editor.text("Saved").expectVisible();
  }

  day(date) {
    return this.css(`[data-date="${date}"]`);
  }

  field(name) {
    return this.editor.role("textbox", name);
  }

  button(name) {
    return this.role("button", name);
  }

  /** Keystrokes, to wherever the focus is. */
  press(...keys) {
    return this.driver.actions().sendKeys(...keys).perform();
  }

  pressWithControl(key) {
    return this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  async drag(card, target) {
    const [from, to] = [await card.with((element) => element), await target.with((element) => element)];
    const lifted = this.driver.actions().move({ origin: from, duration: 0 }).press().move({ origin: from, x: 12, y: 12 });
    await lifted.move({ origin: to }).release().perform();
  }

  /** Turns the mouse wheel over the middle of the window until `target` is what lies at its own centre. */
  wheelTo(target) {
    return target.with(async (element) => {
      await this.driver.actions().scroll(720, 450, 0, 600).perform();
      // Otherwise WebKit takes the next turn for the same one.
      await this.driver.actions().clear();
      const isInSight = (wanted) => {
        const { x, y, width, height } = wanted.getBoundingClientRect();
        return wanted.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      };
      expect(await this.driver.executeScript(isInSight, element), `In sight: ${target}`).toBe(true);
    });
  }

  /** Of the page itself, without the browser's bars. */
  async resize(width, height) {
    const bars = await this.driver.executeScript(() => outerHeight - innerHeight);
    await this.driver.manage().window().setRect({ width, height: height + bars });
    await eventually(async () => expect(await this.driver.executeScript(() => [innerWidth, innerHeight])).toEqual([width, height]));
  }
}
