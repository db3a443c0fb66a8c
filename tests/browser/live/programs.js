// The real server, a relay that stands for one phone's network, and a host's proxy. All stay on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer as createHttpServer, request as forward } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { DIST, ROOT } from "../server.js";

export class Server {
  program = join(ROOT, "target/debug/noughts-server");
  port = 0;
  /** More for its environment. */
  variables = {};
  folder = mkdtempSync(join(tmpdir(), "noughts-"));
  database = join(this.folder, "rooms.sqlite");

  /** Again on the same port and database, if it has run before. */
  async start(...flags) {
    return this.run(["--port", this.port, "--site", DIST, "--database", this.database, ...flags]);
  }

  /** With no arguments but these. The options are `spawn`'s. */
  async run(args, options = {}) {
    await this.kill();
    this.process = spawn(this.program, args, { stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, ...this.variables }, ...options });
    this.port = await new Promise((resolve, reject) => {
      this.log = "";
      this.process.on("error", reject).on("exit", () => reject(new Error(this.log)));
      this.process.stderr.on("data", (text) => {
        const listening = /listening at http:\/\/[\d.]+:(\d+)\//.exec((this.log += text));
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

  /** What a query gives, as text. */
  rows(query) {
    return execFileSync("python3", ["-c", "import sqlite3, sys; print(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall())", this.database, query]).toString();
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

/** For a program that cannot pick its own. */
export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Puts the server at `/noughts`, with or without the slash. While `signIn` is set, that answers in the server's place. */
export class Proxy {
  /** @type {((request: import("node:http").IncomingMessage, response: import("node:http").ServerResponse) => void) | null} */
  signIn = null;
  #sockets = new Set();

  async start(server) {
    const inner = ({ url }) => url.replace(/^\/noughts\/?/, "/");
    this.http = createHttpServer((request, response) => {
      if (this.signIn) return this.signIn(request, response);
      if (!request.url.startsWith("/noughts")) return response.writeHead(404).end();
      const { method, headers } = request;
      const onward = forward({ host: "127.0.0.1", port: server.port, path: inner(request), method, headers });
      onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
      request.pipe(onward.on("error", () => response.destroy()));
    });
    this.http.on("upgrade", (request, socket) => {
      if (this.signIn) return socket.on("error", () => {}).end("HTTP/1.1 401 Unauthorized\r\n\r\n");
      const far = connect(server.port, "127.0.0.1");
      const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      far.write(`GET ${inner(request)} HTTP/1.1\r\n${headers.join("")}\r\n`);
      for (const end of [socket, far]) this.#sockets.add(end.on("error", () => {}));
      socket.pipe(far).pipe(socket);
    });
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.http.address().port}/noughts`;
    return this;
  }

  close() {
    for (const socket of this.#sockets) socket.destroy();
    this.http.close();
    this.http.closeAllConnections();
  }
}
