// Finds elements through WebDriver as a person would, by role, label or text, and anew at each use.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

const TESTING_LIBRARY = readFileSync(new URL("../../node_modules/@testing-library/dom/dist/@testing-library/dom.umd.min.js", import.meta.url), "utf8");

/** In the page. */
function findVisible(library, steps) {
  const matcher = (name) => (name?.source ? new RegExp(name.source) : name);
  const finders = {
    css: (root, { selector }) => [...root.querySelectorAll(selector)],
    role: (root, { role, name }) => library.queryAllByRole(root, role, { name: matcher(name ?? undefined), hidden: true }),
    label: (root, { name }) => library.queryAllByLabelText(root, matcher(name)),
    text: (root, { name }) => library.queryAllByText(root, matcher(name)),
  };
  const narrow = (roots, step) => roots.flatMap((root) => finders[step.by](root, step));
  return steps.reduce(narrow, [document.body]).filter((element) => element.checkVisibility());
}

// One script, because Firefox gives each its own globals, and the library tests for its own RegExp.
const INSTALL = `${TESTING_LIBRARY}
  window.findVisible = (${findVisible}).bind(null, globalThis.TestingLibraryDom);`;

/** A regular expression does not cross to the page by itself. */
const portable = (name) => (name instanceof RegExp ? { source: name.source } : name);

export const eventually = (attempt) => expect(attempt).toPass({ intervals: [50, 100, 250], timeout: 15_000 });

export class Locator {
  #driver;
  #steps;

  constructor(driver, steps = []) {
    this.#driver = driver;
    this.#steps = steps;
  }

  #within(step) {
    return new Locator(this.#driver, [...this.#steps, step]);
  }

  css(selector) {
    return this.#within({ by: "css", selector });
  }

  role(role, name) {
    return this.#within({ by: "role", role, name: portable(name) });
  }

  label(name) {
    return this.#within({ by: "label", name: portable(name) });
  }

  text(name) {
    return this.#within({ by: "text", name: portable(name) });
  }

  card(id) {
    return this.css(`[data-post="${id}"]`);
  }

  toString() {
    return this.#steps.map((step) => JSON.stringify(step)).join(" > ");
  }

  async #all() {
    const found = await this.#driver.executeScript("return window.findVisible?.(arguments[0])", this.#steps);
    return found ?? this.#driver.executeScript(`${INSTALL} return window.findVisible(arguments[0])`, this.#steps);
  }

  /** Tries until there is exactly one such element and `use` succeeds with it, and returns what that did. */
  async with(use) {
    let result;
    await eventually(async () => {
      const found = await this.#all();
      expect(found.length, `Elements at ${this}`).toBe(1);
      result = await use(found[0]);
    });
    return result;
  }

  click() {
    return this.with((element) => element.click());
  }

  /** Keystrokes, after whatever the field holds. They are sent once, since a second try would double them. */
  async type(...keys) {
    await (await this.with((element) => element)).sendKeys(...keys);
  }

  /** A file picker takes the path in place of keys. */
  choose(path) {
    return this.type(path);
  }

  select(option) {
    return this.with((list) => list.findElement({ xpath: `.//option[. = "${option}"]` }).click());
  }

  expectCount(count) {
    return eventually(async () => expect((await this.#all()).length, `Elements at ${this}`).toBe(count));
  }

  expectVisible() {
    return this.expectCount(1);
  }

  expectProperty(name, value) {
    return this.with(async (element) => expect(await element.getProperty(name), `${name} at ${this}`).toBe(value));
  }

  expectValue(value) {
    return this.expectProperty("value", value);
  }

  /** `part` is a string or a regular expression. */
  expectText(part) {
    return this.with(async (element) => expect(await element.getProperty("innerText"), `Text at ${this}`).toMatch(part));
  }
}
