import { createHash } from "node:crypto";
import { readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { zipSync } from "fflate";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { folderWith, refuses, withServer } from "../support.ts";

const BODY = "value,label\n1,0\n";
const whole = (response) => response.end(BODY);
const status = (code, headers) => (response) => response.writeHead(code, headers).end();
const cut = (response) => response.writeHead(200, { "content-length": 99 }).write("value", () => response.destroy());

test.before.each(() => {
  Object.assign(process.env, { PODIUM_CACHE: folderWith(), PODIUM_DATA: "", PODIUM_OFFLINE: "" });
});

/** Finds a source on a server that gives these replies in turn, and then the last for ever. */
function fetched(replies, source = {}, options = { download: true }) {
  let asked = 0;
  return withServer(
    (_, response) => replies[Math.min(asked++, replies.length - 1)](response),
    async (url) => {
      const finder = createFinder(folderWith(), options);
      const files = await finder.find({ path: "sets/a.csv", url, ...source });
      const kept = readdirSync(process.env.PODIUM_CACHE, { recursive: true }).filter((name) =>
        /\.(?!drafts$)/.test(name),
      );
      return { files, asked, kept, message: [...finder.missing.values()].join() };
    },
  );
}

test("looks beside the task before PODIUM_DATA, and takes an unpacked zip or a packed file", async () => {
  const [beside, first, second] = [{ "a.csv": "" }, { "a.csv": "", "b/c.csv": "" }, { "d.csv.gz": "" }].map(folderWith);
  process.env.PODIUM_DATA = [first, second].join(delimiter);
  const finder = createFinder(beside);
  assert.is((await finder.needFile({ path: "a.csv" })).path, join(beside, "a.csv"));
  assert.is((await finder.needFile({ path: "b.zip" })).path, join(first, "b/c.csv"));
  assert.is((await finder.needFile({ path: "d.csv" })).path, join(second, "d.csv.gz"));
  await refuses(() => finder.need({ path: "e.csv" }), /e\.csv is not here\. It was looked for at .*data\/e\.csv/);
});

test("tries again after a busy server and a cut body, checks the hash, and reports progress", async () => {
  const seen = [];
  const sha256 = createHash("sha256").update(BODY).digest("hex");
  const onDownload = (...progress) => seen.push(progress);
  const { files, asked, kept } = await fetched([status(503), cut, whole], { sha256 }, { download: true, onDownload });
  assert.equal([readFileSync(files[0].path, "utf8"), asked, kept.length], [BODY, 3, 1]);
  assert.equal(seen.at(-1), ["sets/a.csv", BODY.length, BODY.length]);
});

test("waits as long as Retry-After says", async () => {
  const began = performance.now();
  assert.ok((await fetched([status(429, { "retry-after": "1" }), whole])).files);
  assert.ok(performance.now() - began > 990);
});

const zip = zipSync({ "a.csv": Buffer.from(BODY) });
const FAILURES = [
  [status(404), {}, 1, /answered 404\)\. Get it from http.* and save it as data\/sets\/a\.csv/],
  [cut, {}, 4, /could not be downloaded/],
  [whole, { sha256: "0".repeat(64) }, 1, /its SHA-256 is/],
  [(response) => response.end("<!DOCTYPE html><p>Sign in"), {}, 1, /a web page/],
  [(response) => response.end(), {}, 1, /an empty file/],
  [(response) => response.end(zip.subarray(0, -5)), { path: "a.zip" }, 4, /not a whole zip/],
  [(response) => response.writeHead(200, { "content-length": 2 ** 35 }).write("x"), {}, 1, /limit of 16 GiB/],
];
for (const [reply, source, attempts, pattern] of FAILURES) {
  test(`keeps nothing, and says ${pattern}`, async () => {
    const { files, asked, kept, message } = await fetched([reply], source);
    assert.equal([files, asked, kept], [undefined, attempts, []]);
    assert.match(message, pattern);
  });
}

test("asks nothing offline", async () => {
  process.env.PODIUM_OFFLINE = "1";
  assert.is((await fetched([whole])).asked, 0);
});

test("downloads an address once, inside the cache, and keeps two with one path apart", async () => {
  const asked = [];
  const serve = (request, response) => response.end(request.url, () => asked.push(request.url));
  await withServer(serve, async (url) => {
    for (const name of ["/one", "/two", "/one"]) {
      const { path } = await createFinder(folderWith(), { download: true }).needFile({
        path: "../../x.csv",
        url: url + name,
      });
      assert.ok(path.startsWith(join(process.env.PODIUM_CACHE, "downloads")));
      assert.is(readFileSync(path, "utf8"), name);
    }
  });
  assert.equal(asked, ["/one", "/two"]);
});

test("two that need one file share one download", () => {
  let asked = 0;
  return withServer(
    (_, response) => response.end(BODY, () => asked++),
    async (url) => {
      const needed = () => createFinder(folderWith(), { download: true }).needFile({ path: "a.csv", url });
      const [first, second] = await Promise.all([needed(), needed()]);
      assert.equal([first, asked], [second, 1]);
    },
  );
});

test("a Git LFS pointer is not taken for the file", async () => {
  const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 16\n";
  const { files, kept, message } = await fetched([(response) => response.end(pointer)]);
  assert.equal([files, kept], [undefined, []]);
  assert.match(message, /sent a Git LFS pointer, not the file/);
});

test("a download goes through the proxy, unless NO_PROXY names the server", () =>
  withServer(
    (_, response) => response.end("by proxy"),
    async (proxy) => {
      const content = async () => readFileSync((await fetched([whole])).files[0].path, "utf8");
      Object.assign(process.env, { http_proxy: proxy, no_proxy: "", NO_PROXY: "" });
      try {
        assert.is(await content(), "by proxy");
        process.env.no_proxy = "127.0.0.1";
        assert.is(await content(), BODY);
      } finally {
        delete process.env.http_proxy;
      }
    },
  ));

test("a file that ends with its connection counts once two downloads agree", async () => {
  const unframed = (body) => (response) => response.socket.end(`HTTP/1.0 200 OK\r\n\r\n${body}`);
  const { files, asked } = await fetched([unframed(BODY.slice(0, -4)), unframed(BODY)]);
  assert.equal([readFileSync(files[0].path, "utf8"), asked], [BODY, 3]);
});

test("a download that was damaged in the cache is fetched again, or else named", () =>
  withServer(
    (_, response) => whole(response),
    async (url) => {
      const needed = (download) => createFinder(folderWith(), { download }).needFile({ path: "a.csv", url });
      const { path } = await needed(true);
      utimesSync(path, 0, 0);
      assert.is((await needed(false)).path, path);
      writeFileSync(path, BODY.replace("1", "2"));
      await refuses(() => needed(false), /a\.csv has been damaged since it was downloaded/);
      assert.is(readFileSync((await needed(true)).path, "utf8"), BODY);
    },
  ));

test.run();
