// Four in a row's solver: `sets` checks its answers to Pascal Pons's test sets, and `peer` times it beside BitBully on
// those sets or, given no folder, on fresh positions.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT } from "../browser/server.js";

const [task, folder] = process.argv.slice(2);

/** Reads moves, and prints each score with its microseconds. The table is kept between positions, as ours is. */
const PEER = `
import sys, time
from bitbully import bitbully_core as core
solver = core.BitBullyCore()
for moves in sys.stdin.read().split():
    board = core.BoardCore()
    for column in moves:
        board.play(int(column) - 1)
    started = time.perf_counter()
    score = solver.mtdf(board, 0)
    print(score, round((time.perf_counter() - started) * 1e6), sep="\\t")
`;

function load(name, count) {
  return readFileSync(join(folder, name), "utf8").trim().split(/\r?\n/).slice(0, count).map((line) => line.split(" "));
}

/** Runs a solver. Counts the rows for which `isRight` fails, and adds up the last column as seconds. */
function run(program, args, cases, isRight) {
  const input = cases.map(([moves]) => moves).join("\n");
  const rows = execFileSync(program, args, { input, encoding: "utf8" }).trim().split("\n").map((row) => row.split("\t"));
  const wrong = cases.filter(([, score], index) => !isRight(rows[index], Number(score))).length;
  if (wrong > 0) process.exitCode = 1;
  return { wrong, seconds: rows.reduce((sum, row) => sum + Number(row.at(-1)), 0) / 1e6 };
}

const ours = (flags, ...rest) => run(join(ROOT, "target/release/solve"), ["four-in-a-row", ...flags], ...rest);
const exact = (row, score) => Number(row[2]) === score;
const outcome = (row, score) => row[1] === ["loss", "draw", "win"][Math.sign(score) + 1];

/** Positions 10 to 17 moves into games that the computer has just played, with the scores that we find for them. */
function fresh() {
  const tool = (name, args, input) => execFileSync(join(ROOT, "target/release", name), args, { input, encoding: "utf8" }).trim().split("\n").map((row) => row.split("\t"));
  const rows = tool("workshop", ["positions", "30", `${Date.now()}`]).filter(([name, length]) => name === "Four in a row" && length >= 10 && length <= 17);
  const input = rows.map(([, , address]) => address.split("moves=")[1].replaceAll("-", "")).join("\n");
  // A win at once takes no search.
  return tool("solve", ["four-in-a-row"], input).filter((row) => row[3] !== "0").map(([moves, , score]) => [moves, score]);
}

if (task === "sets") {
  for (const name of ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1", "Test_L1_R2", "Test_L1_R3"]) {
    for (const [what, flags, cases, isRight] of [
      ["outcome", ["--outcome"], load(name), outcome],
      ["exact", [], load(name, name === "Test_L1_R3" ? 50 : undefined), exact],
    ]) {
      const { wrong, seconds } = ours(flags, cases, isRight);
      console.log(`${name} ${what}: ${wrong} wrong of ${cases.length}, ${seconds.toFixed(2)} s`);
    }
  }
} else {
  const sets = folder ? [["Test_L2_R2", load("Test_L2_R2")], ["Test_L1_R2", load("Test_L1_R2", 100)]] : [["Fresh", fresh()]];
  for (const [name, cases] of sets) {
    for (let round = 0; round < 3; round++) {
      const us = ours(["--no-book"], cases, exact);
      const peer = run("python3", ["-c", PEER], cases, (row, score) => Number(row[0]) === score);
      const ratio = (peer.seconds / us.seconds).toFixed(2);
      console.log(`${name}, ${cases.length} positions: ours ${us.seconds.toFixed(2)} s, BitBully ${peer.seconds.toFixed(2)} s, ratio ${ratio}, ${us.wrong + peer.wrong} wrong`);
    }
  }
}
