// Times a page from outside: runs in it, before its own scripts.

/** `toolCount` is how many tools the page has to register. A page without any is the baseline, which drags once painted. */
export function installStopwatch(toolCount) {
  const frame = () => new Promise(requestAnimationFrame);
  // A message posted during a frame is handled once that frame has been laid out and painted.
  const afterPaint = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener("message", resolve);
      port1.start();
      port2.postMessage(null);
    });

  /** Resolves with the number of frames up to the one that paints a state in which `isDone` holds. */
  const painted = async (isDone) => {
    for (let frames = 1; frames < 3_000; frames++) {
      await frame();
      if (isDone()) return afterPaint().then(() => frames);
    }
    throw new Error(`Never painted: ${isDone}`);
  };

  window.allShown = (selector) => [...document.querySelectorAll(selector)];
  window.shown = (selector) => document.querySelector(selector);

  const allRegistered = () =>
    new Promise((resolve) => {
      const [context, names] = [document.modelContext, new Set()];
      const register = context.registerTool.bind(context);
      context.registerTool = (tool, options) => {
        const result = register(tool, options);
        Promise.resolve(result).then(() => names.add(tool.name).size === toolCount && resolve());
        return result;
      };
    });

  /** Lifts a card that has yet to go out, and puts it back. */
  const canDrag = () => {
    const card = window.shown("[data-date^='2027-01-2'] [data-post]");
    if (!card) return false;
    const { x, y } = card.getBoundingClientRect();
    const pointer = (type, by) =>
      card.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true, pointerType: "mouse", clientX: x + by, clientY: y + by }));
    pointer("pointerdown", 2);
    pointer("pointermove", 20);
    const isLifted = document.querySelector(".ghost") !== null;
    pointer("pointercancel", 20);
    return isLifted;
  };

  const codeAndStylesUntil = (moment) =>
    performance
      .getEntriesByType("resource")
      .filter(({ name, responseEnd }) => /\.(js|wasm|css)$/.test(new URL(name).pathname) && responseEnd <= moment)
      .reduce((sum, { transferSize }) => sum + transferSize, 0);

  const becomeReady = async () => {
    const hasPosts = painted(() => window.shown("[data-date] :is([data-post], .post)")).then(() => performance.now());
    const [paintedAt] = await Promise.all([hasPosts, toolCount && allRegistered()]);
    // The clock is read before each try, so that trying is not counted.
    let millis = performance.now();
    if (toolCount && !canDrag()) await painted(() => ((millis = performance.now()), canDrag()));
    return { millis, paintedAt, bytes: codeAndStylesUntil(millis) };
  };

  /** When the posts were painted, the tools registered and a card could be dragged, and what was downloaded for that. */
  if (location.protocol === "http:") window.ready = becomeReady();

  /** From a page at rest, as after a person's pause, unless that is 0. */
  window.stopwatch = async (act, isDone, pause = 150) => {
    await new Promise((resolve) => setTimeout(resolve, pause && pause + Math.random() * 17));
    const started = performance.now();
    act();
    const frames = await painted(isDone);
    return { millis: performance.now() - started, frames };
  };
}
