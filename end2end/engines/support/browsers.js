// How the tests start Firefox and WebKit, which Playwright can drive only in builds of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Each of these returns a driver, and gives `atEnd` whatever must be undone. */
const ENGINES = {
  async firefox(environment, atEnd) {
    const options = new firefox.Options()
      .setBinary(process.env.POSTBOARD_FIREFOX ?? onPath("firefox-esr"))
      .addArguments("-headless")
      .setPreference("intl.accept_languages", "en-GB")
      // The tests need only loopback, and Firefox would call home.
      .setPreference("network.dns.disabled", true);
    // With both paths given, Selenium downloads nothing.
    const service = new firefox.ServiceBuilder(onPath("geckodriver")).setLoopback(true).setEnvironment(environment).build();
    atEnd(() => service.kill());
    return firefox.Driver.createSession(options, service);
  },

  async webkit(environment, atEnd) {
    // WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
    const screen = spawn(onPath("Xvfb"), ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
    atEnd(() => screen.kill());
    const display = `:${parseInt(await once(screen.stdout, "data"))}`;
    const port = await findFreePort();
    const service = new remote.DriverService(onPath("WebKitWebDriver"), {
      port,
      loopback: true,
      args: [`--port=${port}`],
      env: { ...environment, DISPLAY: display, GDK_BACKEND: "x11" },
    });
    atEnd(() => service.kill());
    return WebDriver.createSession(new http.Executor(new http.HttpClient(await service.start())), new Capabilities());
  },
};

/** A browser in Berlin with a home folder of its own. `systemLocale` is its LANG. */
export async function startEngine(name, systemLocale) {
  const home = mkdtempSync(join(tmpdir(), "postboard-engine-"));
  const endings = [() => rmSync(home, { recursive: true, force: true, maxRetries: 5 })];
  const stop = async () => {
    for (const end of endings) await end();
  };
  try {
    // WebKit takes its language from the system, where a small installation has only C.
    if (name === "webkit") execFileSync("localedef", ["-i", "en_GB", "-f", "UTF-8", join(home, "en_GB.UTF-8")]);
    const environment = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LOCPATH: home, LANG: systemLocale, TZ: "Europe/Berlin" };
    const driver = await ENGINES[name](environment, (end) => endings.unshift(end));
    await driver.getSession();
    // A browser that has crashed cannot quit, and the rest must still go.
    endings.unshift(() => driver.quit().catch(() => {}));
    return { driver, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
