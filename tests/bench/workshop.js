import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { ROOT } from "../browser/server.js";

/** The lines that a task of the release build of `workshop` prints. */
export const workshop = (args, input) => execFileSync(join(ROOT, "target/release/workshop"), args, { input, encoding: "utf8" }).trim().split("\n");
