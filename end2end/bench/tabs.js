// The tabs that are measured. A site is `{url, toolCount, cookies}`: Postboard or the baseline.
import { installStopwatch } from "../support/stopwatch.js";

export const CONTEXT = { viewport: { width: 1440, height: 900 }, locale: "en-GB", timezoneId: "Europe/Berlin" };

/** Opens the site in a new tab of that profile, waits until it is ready, and closes the tab after `use(page, ready)`. */
export async function visit(context, { url, toolCount, cookies = [] }, use, network) {
  await context.addCookies(cookies);
  const page = await context.newPage();
  try {
    await page.addInitScript(installStopwatch, toolCount);
    if (network) await (await context.newCDPSession(page)).send("Network.emulateNetworkConditions", network);
    await page.goto(url, { waitUntil: "commit" });
    return await use(page, await page.evaluate(() => window.ready));
  } finally {
    await page.close();
  }
}

/** The same in a new profile, with nothing cached. */
export async function visitAfresh(browser, ...rest) {
  const context = await browser.newContext(CONTEXT);
  return visit(context, ...rest).finally(() => context.close());
}
