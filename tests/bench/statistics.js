/** The least value that this fraction of the values does not exceed. */
export const percentile = (values, fraction) => values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];

/** "median 3, p95 40, worst 90 ms (500 samples)" */
export function summary(milliseconds) {
  const at = (fraction) => percentile(milliseconds, fraction).toFixed(0);
  return `median ${at(0.5)}, p95 ${at(0.95)}, worst ${at(1)} ms (${milliseconds.length} samples)`;
}
