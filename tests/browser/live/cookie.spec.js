// The cookie of a device's copy, in a real browser, behind a proxy that puts the site under a sub-path.

import { once } from "node:events";
import { createServer, request as forward } from "node:http";

import { expect, test } from "./support.js";

test.use({ serviceWorkers: "allow" });

test("the copy's cookie belongs to the site's folder, and a visit from the offline cache renews it", async ({ context, page, server }) => {
  const proxy = createServer((request, response) => {
    const { method, headers, url } = request;
    const onward = forward({ host: "127.0.0.1", port: server.port, path: url.replace("/noughts", ""), method, headers });
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const post = (path, body) => page.evaluate(async ([path, body]) => (await fetch(path, { method: "POST", body })).text(), [path, body]);
  const daysLeft = async () => (await context.cookies()).map(({ expires }) => Math.round((expires - Date.now() / 1000) / 86_400));

  await page.goto(`http://127.0.0.1:${proxy.address().port}/noughts/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(await context.cookies()).toEqual([]);
  expect(await post("copy-invite", `page=${page.url()}&player=0`)).toContain("/noughts/#/device/");
  const [cookie] = await context.cookies();
  expect(cookie).toMatchObject({ path: "/noughts", httpOnly: true, sameSite: "Lax" });

  await context.addCookies([{ ...cookie, expires: Date.now() / 1000 + 7 * 86_400 }]);
  expect(await daysLeft()).toEqual([7]);
  expect((await page.reload()).fromServiceWorker()).toBe(true);
  await expect.poll(daysLeft).toEqual([400]);
  expect(await post("copy", "copy=0&since=0")).toContain("devices=1");
  expect(await post("copy-forget", "")).toBe("done=1");
  expect(await context.cookies()).toEqual([]);
  proxy.close().closeAllConnections();
});
