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

/** Asks for what the app will need first while its code is still on the way. The app takes each answer once. */
function askEarly() {
  /** @type {Map<string, Promise<Response>>} */
  const answers = new Map();
  /** @param {string} path */
  const ask = (path) => {
    const answer = fetch(`/api/${path}`, { headers: { "postboard-build": document.documentElement.dataset.build ?? "" } });
    // If it fails, the app hears of it when it takes the answer.
    answer.catch(() => {});
    answers.set(path, answer);
    return answer;
  };
  // The session first: it holds the log's position, which must not be later than what is loaded.
  ask("session")
    .then((response) => response.clone().json())
    .then(({ signed_in: session }) => {
      const thisMonth = session && location.pathname === "/" && new Date(session.now * 1000).toISOString().slice(0, 7);
      const month = location.pathname.match(/^\/month\/(\d{4}-\d\d)$/)?.[1] ?? thisMonth;
      // Once the app has taken the session, it asks for the month itself.
      if (session && month && answers.has("session")) ask(`months/${month}`);
    })
    .catch(() => {});
  return answers;
}

try {
  const early = askEarly();
  /** @type {{default: (options: {module_or_path: URL}) => Promise<unknown>, start: (early: Map<string, Promise<Response>>) => void}} */
  const app = await import(new URL("pkg/postboard.js", import.meta.url).href);
  await app.default({ module_or_path: new URL("pkg/postboard.wasm", import.meta.url) });
  app.start(early);
  // An answer that was not wanted at the start would be out of date later.
  heard("postboard-tools-settled").then(() => early.clear());
} catch (error) {
  dispatchEvent(new Event("postboard-broken"));
  throw error;
}
