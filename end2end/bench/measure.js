// Medians.
export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

/** The median of what `sample(round)` returns. The first round only warms up. */
export async function medianOf(rounds, sample) {
  const values = [];
  for (let round = 0; round <= rounds; round++) values.push(await sample(round));
  return median(values.slice(1));
}

/** For each subject, the median of every figure that `sample(subject)` returns. They take turns, to meet the same machine. */
export async function mediansInTurn(rounds, subjects, sample) {
  const samples = subjects.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, subject] of subjects.entries()) samples[index].push(await sample(subject));
  }
  const medians = ([first, ...rest]) => Object.fromEntries(Object.keys(first).map((key) => [key, median(rest.map((one) => one[key]))]));
  return samples.map(medians);
}

/** In milliseconds. */
export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
