// Runs in the page, before its own scripts.
export function installStopwatch() {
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

  // What is drawn ahead, and hidden, does not count.
  window.allShown = (selector) => [...document.querySelectorAll(`:is(${selector}):not([data-offstage] *)`)];
  window.shown = (selector) => document.querySelector(`:is(${selector}):not([data-offstage] *)`);

  window.firstPosts = painted(() => window.shown("[data-date] :is([data-post], .post)")).then(() => performance.now());

  /** From a page at rest, as after a person's pause, unless that is 0. */
  window.stopwatch = async (act, isDone, pause = 150) => {
    await new Promise((resolve) => setTimeout(resolve, pause && pause + Math.random() * 17));
    const started = performance.now();
    act();
    const frames = await painted(isDone);
    return { millis: performance.now() - started, frames };
  };
}
