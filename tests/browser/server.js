// A plain static server on the loopback address, with switches for the ways that hosts and networks go wrong.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
/** A second version: a debug build with the test-only games. */
export const NEXT_DIST = join(ROOT, "target/dist-test-game");

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves `site.folder` under `path`. Changes to the returned object take effect on the next request. */
export async function serve(path = "/some/sub-path/") {
  const site = { folder: DIST, types: { ...TYPES }, brotli: false, missing: null, cut: null, requests: [] };
  const compressed = new Map();
  const server = createServer((request, response) => {
    const wanted = normalize(new URL(request.url, "http://localhost").pathname);
    const name = wanted.slice(path.length) || "index.html";
    site.requests.push(name);
    let body;
    try {
      if (!wanted.startsWith(path) || site.missing?.test(name)) throw new Error("not found");
      body = readFileSync(join(site.folder, name));
    } catch {
      return response.writeHead(404).end("Not found");
    }
    const headers = { "content-type": site.types[extname(name)] ?? "application/octet-stream", "cache-control": "no-store" };
    if (site.brotli) {
      if (!compressed.has(name)) compressed.set(name, brotliCompressSync(body));
      [body, headers["content-encoding"]] = [compressed.get(name), "br"];
    }
    response.writeHead(200, headers).end(site.cut?.test(name) ? body.subarray(0, body.length / 2) : body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  site.url = `http://127.0.0.1:${server.address().port}${path}`;
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
