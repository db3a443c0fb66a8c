// What a player downloads, in the brotli copies that the build made. The limits are tripwires, to catch an accident.
// Exits with 1 if one is crossed; scripts/test runs it for that.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { DIST } from "../browser/server.js";

const files = readdirSync(DIST, { recursive: true })
  .filter((name) => name.endsWith(".br"))
  .map((name) => ({ name: name.replace(/\.br$/, ""), kilobytes: statSync(join(DIST, name)).size / 1000 }));
for (const { name, kilobytes } of files) console.log(`${kilobytes.toFixed(1).padStart(7)} kB  ${name}`);

/** The sizes of the files that match. A name that matches nothing would make the site look light. */
function sizes(pattern) {
  const found = files.filter(({ name }) => pattern.test(name)).map(({ kilobytes }) => kilobytes);
  if (found.length === 0) throw new Error(`no brotli copy in ${DIST} matches ${pattern}: is it a release build?`);
  return found;
}
const sum = (...patterns) => patterns.flatMap(sizes).reduce((total, size) => total + size, 0);
const largestCatalogue = Math.max(...sizes(/words-/));
const largestLessons = Math.max(...sizes(/lessons-/));

for (const [what, total, limit] of [
  ["First paint", sum(/index\.html/), 14],
  ["To a playable board, in any language", sum(/index\.html/, /page\.js/, /page_bg\.wasm/, /styles\.css/) + largestCatalogue, 500],
  ["All that one player downloads, pictures aside", sum(/./) - sum(/words-|lessons-/) + largestCatalogue + largestLessons, 750],
]) {
  console.log(`${what}: ${total.toFixed(1)} kB, ${total <= limit ? "within" : "OVER"} ${limit} kB`);
  if (total > limit) process.exitCode = 1;
}
