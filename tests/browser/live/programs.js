// The real server, and a relay that stands for one phone's network. Both stay on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { DIST, ROOT } from "../server.js";

export class Server {
  program = join(ROOT, "target/debug/noughts-server");
  port = 0;
  folder = mkdtempSync(join(tmpdir(), "noughts-"));
  database = join(this.folder, "rooms.sqlite");

  /** Again on the same port and database, if it has run before. */
  async start(...flags) {
    await this.kill();
    const args = ["--port", this.port, "--site", DIST, "--database", this.database, ...flags];
    this.process = spawn(this.program, args, { stdio: ["ignore", "ignore", "pipe"] });
    this.port = await new Promise((resolve, reject) => {
      let log = "";
      this.process.on("error", reject).on("exit", () => reject(new Error(log)));
      this.process.stderr.on("data", (text) => {
        const listening = /listening at http:\/\/[\d.]+:(\d+)\//.exec((log += text));
        if (listening) resolve(listening[1]);
      });
    });
    this.url = `http://127.0.0.1:${this.port}/`;
    return this;
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  sql(script) {
    execFileSync("python3", ["-c", "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])", this.database, script]);
  }

  async close() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}

export class Network {
  #links = new Set();
  #isDown = false;

  async start(server) {
    this.relay = createServer((phone) => {
      if (this.#isDown) return phone.destroy();
      const link = { phone, far: connect(server.port, "127.0.0.1") };
      this.#links.add(link);
      for (const [from, to] of [[phone, link.far], [link.far, phone]]) {
        from.on("error", () => {}).on("close", () => link.isDead || to.end());
        from.on("data", (data) => link.isDead || to.write(data));
      }
    });
    await once(this.relay.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.relay.address().port}/`;
    return this;
  }

  /** What the phone sends waits, until `release`. It still hears the server. */
  hold() {
    for (const { phone } of this.#links) phone.pause();
  }

  release() {
    for (const { phone } of this.#links) phone.resume();
  }

  /** Open connections carry nothing more, and neither end is told. New ones work. */
  die() {
    for (const link of this.#links) link.isDead = true;
  }

  /** Closes every connection, and refuses new ones until `up`. */
  down() {
    this.#isDown = true;
    for (const { phone, far } of this.#links) [phone, far].forEach((end) => end.destroy());
    this.#links.clear();
  }

  up() {
    this.#isDown = false;
  }

  close() {
    this.down();
    this.relay.close();
  }
}
