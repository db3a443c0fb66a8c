// What the site weighs, in brotli. Exits with 1 if it is over a limit; scripts/test runs it for that.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { DIST } from "../browser/server.js";

const files = readdirSync(DIST, { recursive: true }).filter((name) => statSync(join(DIST, name)).isFile() && !name.endsWith(".png"));
const sizes = files.map((name) => [name, brotliCompressSync(readFileSync(join(DIST, name))).length / 1000]);

for (const [name, size] of sizes) console.log(`${size.toFixed(1).padStart(7)} kB  ${name}`);
const matching = (pattern) => sizes.filter(([name]) => pattern.test(name)).map(([, size]) => size);
const sum = (pattern) => matching(pattern).reduce((total, size) => total + size, 0);
const languages = sizes.flatMap(([name]) => /words-(.*)\.json/.exec(name)?.slice(1) ?? []);
const largestCatalogue = Math.max(...languages.map((code) => sum(new RegExp(`-${code}\\.json`))));

for (const [what, total, limit] of [
  ["First paint", sum(/index\.html/), 14],
  ["The largest catalogue", largestCatalogue, 10],
  ["To a playable board, in any language", sum(/index\.html|page/) + Math.max(...matching(/words-/)), 170],
  ["Everything but pictures, in every language", sum(/./), 450],
]) {
  const isWithin = total > 0 && total <= limit;
  console.log(`${what}: ${total.toFixed(1)} kB, ${isWithin ? "within" : "OVER"} ${limit} kB`);
  if (!isWithin) process.exitCode = 1;
}
console.log(`With one language, as a player has it: ${(sum(/^(?!.*\.json$)|manifest/) + largestCatalogue).toFixed(1)} kB`);
