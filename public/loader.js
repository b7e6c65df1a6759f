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

try {
  /** @type {{default: (options: {module_or_path: URL}) => Promise<unknown>, start: () => void}} */
  const app = await import(new URL("pkg/postboard.js", import.meta.url).href);
  await app.default({ module_or_path: new URL("pkg/postboard.wasm", import.meta.url) });
  app.start();
} catch (error) {
  dispatchEvent(new Event("postboard-broken"));
  throw error;
}
