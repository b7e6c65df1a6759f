// Starts the app, and says so if it cannot start or has stopped.

/** @param {string} name */
const heard = (name) => new Promise((resolve) => addEventListener(name, resolve, { once: true }));

function showBroken() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("broken"));
  dialog.querySelector("button")?.addEventListener("click", () => location.reload());
  dialog.showModal();
}

// Where the browser offers it, an agent waits for the tools instead of finding none.
/** @type {Document & {modelContext?: {waitForToolsUntil?: (until: Promise<unknown>) => void}}} */
const page = document;
page.modelContext?.waitForToolsUntil?.(Promise.race([heard("postboard-tools-settled"), heard("postboard-broken")]));
heard("postboard-broken").then(showBroken);

// Safari and Firefox throw at more than about ten changes a second, and the router would panic. The page then moves on
// without its address.
for (const name of /** @type {const} */ (["pushState", "replaceState"])) {
  const change = history[name].bind(history);
  history[name] = (...details) => {
    try {
      change(...details);
    } catch (error) {
      console.warn(error);
    }
  };
}

/** The month that this address shows, as the server names it. At `/`, a phone shows the list. */
function firstMonth() {
  const isPhone = getComputedStyle(document.documentElement).getPropertyValue("--is-phone").trim() === "1";
  return location.pathname === "/" && !isPhone ? "today" : location.pathname.match(/^\/month\/([\d-]+)$/)?.[1];
}

try {
  // Asked at once, so that who is signed in and their first posts are here when the app's code is.
  const month = firstMonth();
  const session = fetch(month ? `/api/session?${month}` : "/api/session", { signal: AbortSignal.timeout(60_000) });
  // If it fails, the app hears of it when it takes the answer.
  session.catch(() => {});
  const compiled = WebAssembly.compileStreaming(fetch(new URL("pkg/postboard.wasm", import.meta.url)));
  /** @type {Promise<{default: (options: {module_or_path: Promise<WebAssembly.Module>}) => Promise<unknown>, start: (session: Promise<unknown>) => void}>} */
  const imported = import(new URL("pkg/postboard.js", import.meta.url).href);
  // The first formatter loads the locale's data, which is slow, so that happens while the rest is on its way.
  new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" }).format();
  const app = await imported;
  await app.default({ module_or_path: compiled });
  app.start(session);
} catch (error) {
  dispatchEvent(new Event("postboard-broken"));
  throw error;
}
