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

  window.firstPosts = painted(() => document.querySelector("[data-date] :is([data-post], .post)")).then(() => performance.now());

  /** From a page at rest, as after a person's pause. */
  window.stopwatch = async (act, isDone) => {
    await new Promise((resolve) => setTimeout(resolve, 150 + Math.random() * 17));
    const started = performance.now();
    act();
    const frames = await painted(isDone);
    return { millis: performance.now() - started, frames };
  };
}
