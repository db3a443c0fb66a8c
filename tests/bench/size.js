// What the site weighs, in brotli. Exits with 1 if it is over a limit; scripts/test runs it for that.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

import { DIST } from "../browser/server.js";

const files = readdirSync(DIST, { recursive: true }).filter((name) => statSync(join(DIST, name)).isFile() && !name.endsWith(".png"));
const sizes = files.map((name) => [name, brotliCompressSync(readFileSync(join(DIST, name))).length / 1000]);

for (const [name, size] of sizes) console.log(`${size.toFixed(1).padStart(7)} kB  ${name}`);
for (const [what, pattern, limit] of [
  ["First paint", /index\.html/, 14],
  ["To a playable board", /index\.html|page/, 170],
  ["Everything but pictures", /./, 450],
]) {
  const total = sizes.filter(([name]) => pattern.test(name)).reduce((sum, [, size]) => sum + size, 0);
  const isWithin = total > 0 && total <= limit;
  console.log(`${what}: ${total.toFixed(1)} kB, ${isWithin ? "within" : "OVER"} ${limit} kB`);
  if (!isWithin) process.exitCode = 1;
}
