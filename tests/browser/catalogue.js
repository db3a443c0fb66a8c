// The catalogues, as they are written.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { ROOT } from "./server.js";

const FOLDER = join(ROOT, "assets/words");
export const LANGUAGES = readdirSync(FOLDER).filter((name) => /^\w.*\.txt$/.test(name)).map((name) => name.replace(".txt", ""));

/** A language's messages, by key. */
export function catalogue(language) {
  const files = readdirSync(FOLDER, { recursive: true }).filter((path) => basename(path) === `${language}.txt`);
  const lines = files.flatMap((path) => [...readFileSync(join(FOLDER, path), "utf8").matchAll(/^([\w.-]+) *= *(.*)$/gm)]);
  return Object.fromEntries(lines.map(([, key, message]) => [key, message.trim()]));
}
