// How long each site takes to be ready. Every measure gives each site's `{millis, paintedAt, bytes}`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions } from "../support/browser.js";
import { mediansInTurn } from "./measure.js";
import { CONTEXT, visit, visitAfresh } from "./tabs.js";

const SLOW_LINE = { offline: false, latency: 60, downloadThroughput: 9e6 / 8, uploadThroughput: 9e6 / 8 };

export const cold = (browser, sites, rounds, network) =>
  mediansInTurn(rounds, sites, (site) => visitAfresh(browser, site, (_, ready) => ready, network));

export const onSlowLine = (browser, sites, rounds) => cold(browser, sites, rounds, SLOW_LINE);

/** In a profile on disk, as people have: Playwright's usual ones are private, and keep no compiled code. */
export async function returning(sites, rounds) {
  const folder = mkdtempSync(join(tmpdir(), "postboard-bench-"));
  const context = await chromium.launchPersistentContext(folder, { ...launchOptions(), ...CONTEXT });
  try {
    // The round that warms up is the first visit.
    return await mediansInTurn(rounds, sites, (site) => visit(context, site, (_, ready) => ready));
  } finally {
    await context.close();
    rmSync(folder, { recursive: true });
  }
}
