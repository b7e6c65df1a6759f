// Medians.
export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** The median of what `sample(round)` returns. The first round only warms up. */
export async function medianOf(rounds, sample) {
  const values = [];
  for (let round = 0; round <= rounds; round++) values.push(await sample(round));
  return median(values.slice(1));
}

/** In milliseconds. */
export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
