// A push service on loopback. It checks and decrypts what it is sent with other code than the server's.

import { execFileSync } from "node:child_process";
import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import ece from "http_ece";

export class PushService {
  /** What has arrived, in order, each as `{ path, headers, claims, key, text }`. */
  pushes = [];
  /** How to answer the next pushes to each path: a status, or "never". After those, 201. */
  answers = {};
  #keys = createECDH("prime256v1");
  #secret = randomBytes(16);

  /** Leaves its certificate in the folder. */
  async start(folder) {
    const key = join(folder, "push.key");
    this.certificate = join(folder, "push.crt");
    const subject = ["-subj", "/CN=push", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"];
    const files = ["-keyout", key, "-out", this.certificate];
    execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1", ...subject, ...files], { stdio: "ignore" });
    this.#keys.generateKeys();
    this.https = createServer({ key: readFileSync(key), cert: readFileSync(this.certificate) }, (request, response) => this.#take(request, response));
    await once(this.https.listen(0, "127.0.0.1"), "listening");
    this.host = `127.0.0.1:${this.https.address().port}`;
    return this;
  }

  /** As a browser's `PushSubscription` gives it. */
  subscription(path) {
    return { endpoint: `https://${this.host}${path}`, keys: { p256dh: this.#keys.getPublicKey("base64url"), auth: this.#secret.toString("base64url") } };
  }

  /** The kind of each notice that was sent to the path. */
  kinds(path) {
    return this.pushes.filter((push) => push.path === path).map(({ text }) => new URLSearchParams(text).get("kind"));
  }

  async #take(request, response) {
    const { url: path, headers } = request;
    const text = ece.decrypt(await buffer(request), { version: "aes128gcm", privateKey: this.#keys, authSecret: this.#secret }).toString();
    this.pushes.push({ path, headers, text, ...verified(headers.authorization) });
    const answer = this.answers[path]?.shift() ?? 201;
    if (answer !== "never") response.writeHead(answer, { location: `https://${this.host}/elsewhere` }).end();
  }

  close() {
    this.https.close();
    this.https.closeAllConnections();
  }
}

/** A VAPID header's key, and its claims if that key signed them. */
function verified(authorization) {
  const [, head, claims, signature, key] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization);
  const point = Buffer.from(key, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const isSigned = verify("sha256", Buffer.from(`${head}.${claims}`), { key: publicKey, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url"));
  return { key, claims: isSigned ? JSON.parse(Buffer.from(claims, "base64url")) : undefined };
}
