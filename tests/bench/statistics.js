/** "median 3, p95 40, worst 90 ms (500 samples)" */
export function summary(milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (fraction) => sorted[Math.ceil(fraction * sorted.length) - 1].toFixed(0);
  return `median ${at(0.5)}, p95 ${at(0.95)}, worst ${at(1)} ms (${sorted.length} samples)`;
}
