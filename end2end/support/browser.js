// How the tests start Chromium.
import { execFileSync } from "node:child_process";

/** A name that reaches the test's own server but is not a secure context. */
export const LAN_HOST = "planner.test";

export function launchOptions({ webmcp = true, args = [] } = {}) {
  return {
    executablePath: process.env.POSTBOARD_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      ...(webmcp ? ["--enable-features=WebMCP"] : []),
      `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
      ...args,
    ],
    // Playwright turns the cache off, which would hide tools that are lost on Back.
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  };
}
