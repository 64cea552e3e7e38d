// Full disks, damaged caches, cut downloads and commands at once.
import { EventEmitter, once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readAttempts } from "../../lib/evolve/folder.ts";
import { detector, fenced, withModel } from "../evolve/scripted.ts";
import {
  copyOf,
  downloading,
  ENTRY,
  EVOLVE,
  figures,
  note,
  pinned,
  REPLACE,
  SEARCH,
  STANDINGS,
  SUBMIT,
  trial,
} from "../faults/scenes.ts";
import { onSmallDisk, until, workspace } from "../faults/trouble.ts";

/** Either it worked, or it said why not. */
async function withoutRoom(space, line, folder, pages) {
  const { code, stdout, stderr } = await space.run(line, { under: onSmallDisk(space[folder], pages) });
  if (code !== 0) assert.equal([code, /cannot write .*no space left/.test(stderr)], [2, true], stderr);
  assert.equal(space.leftovers(), []);
  return code === 0 ? stdout : undefined;
}

trial("full disk: the cache and the temp folder", async () => {
  const expected = await workspace().scores();
  for (const [folder, pages] of [["temp", 0], ...[0, 1, 2, 3, 5, 7].map((each) => ["cache", each])]) {
    const space = workspace();
    assert.is(await withoutRoom(space, "run tiny high.ts --jobs 1", folder, pages), undefined);
    assert.equal(await space.scores(), expected);
  }
  await downloading(async (space) => {
    for (const pages of [0, 1]) assert.is(await withoutRoom(space, "data tiny --fetch", "cache", pages), undefined);
    assert.equal(await space.scores(), expected);
  });
});

trial("full disk: the workspace", async () => {
  const base = workspace({
    ...SEARCH,
    "low.ts": `// ${"long ".repeat(2000)}\nexport const detect = (_, test) => test.map(() => 0);`,
  });
  for (const line of [SUBMIT, "rank tiny", "data tiny --lock", "submit tiny low.ts --jobs 1"]) await base.ok(line);
  const kept = [STANDINGS, `${ENTRY}/entry.json`, `${ENTRY}/scores.csv`, "tasks/tiny.lock.json"];
  const lines = [
    [REPLACE, 0],
    [REPLACE, 1],
    [REPLACE, 3],
    ["rank tiny", 0],
    ["data tiny --lock", 0],
    ["site tiny --out public", 3],
    [EVOLVE, 0],
    [EVOLVE, 6],
  ];
  await withModel(
    () => fenced(detector(1)),
    async () => {
      for (const [line, pages] of lines) {
        const space = copyOf(base);
        assert.is(await withoutRoom(space, line, "work", pages), undefined, line);
        assert.equal(kept.map(space.read), kept.map(base.read));
        await space.ok(line);
      }
    },
  );
  const { code, stderr } = await base.run("list", { under: ["sh", "-c", '"$@" > /dev/full', "sh"] });
  assert.equal([code, stderr], [2, "cannot write to standard output: ENOSPC: no space left on device, write\n"]);
});

trial("cache: each sort of file, cut, emptied or changed", () =>
  downloading(async (space) => {
    const expected = await space.scores();
    const filesOn = (shelf) =>
      space
        .paths()
        .filter((path) => path.startsWith(`cache/${shelf}/`))
        .map((path) => join(space.root, path))
        .filter((path) => statSync(path).isFile());
    const damages = [
      (bytes) => bytes.subarray(0, bytes.lastIndexOf(10, bytes.length >> 1) + 1),
      (bytes) => bytes.map((byte, at) => (at === bytes.length - 3 ? byte ^ 1 : byte)),
    ];
    const shelves = new Set(space.paths().flatMap((path) => /^cache\/(\w+)$/.exec(path)?.[1] ?? []));
    for (const shelf of shelves) {
      for (const damage of damages) {
        for (const path of filesOn(shelf)) writeFileSync(path, damage(readFileSync(path)));
        // A stored result would leave the parsed data unread.
        assert.equal(
          await space.scores(`run tiny high.ts${shelf === "results" ? "" : " --no-cache"}`),
          expected,
          shelf,
        );
      }
    }
    note(`damaged ${[...shelves].join(", ")}`);
  }),
);

trial("cache: read-only, or a file in its place", async () => {
  const space = workspace();
  const expected = await space.scores();
  const under = ["unshare", "-rm", "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', space.cache];
  assert.equal(await space.scores(undefined, { under }), expected);
  for (const options of [{ under }, { env: { PODIUM_CACHE: join(space.work, "low.ts") } }]) {
    const { code, stderr } = await space.run("run tiny low.ts", options);
    assert.equal([code, /^cannot write .*\nPODIUM_CACHE moves/.test(stderr)], [2, true], stderr);
  }
  const { code, stderr } = await space.run("run tiny low.ts", { env: { TMPDIR: join(space.root, "absent") } });
  assert.equal([code, /TMPDIR/.test(stderr)], [2, true], stderr);
});

trial("download: cut with a length, in chunks and with neither", async () => {
  const expected = await workspace().scores();
  const heads = [
    (body) => `HTTP/1.1 200 OK\r\nContent-Length: ${body.length}\r\n\r\n`,
    (body) => `HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n${body.length.toString(16)}\r\n`,
    () => "HTTP/1.0 200 OK\r\n\r\n",
  ];
  for (const head of heads) {
    const seen = new Set();
    // Each file is cut once, at the end of a line.
    const cut = ({ socket }, body) =>
      !seen.has(body) &&
      seen.add(body) &&
      socket.end(
        Buffer.concat([Buffer.from(head(body)), body.subarray(0, body.lastIndexOf(10, body.length - 99) + 1)]),
      );
    await downloading(async (space) => assert.equal(await space.scores(), expected), cut);
  }
});

const together = (space, ...lines) => Promise.all(lines.map((line) => space.run(line)));
const codes = (ends) => ends.map(({ code }) => code).sort();

trial("at once: run, data and site", async () => {
  const expected = await workspace().scores();
  await downloading(async (space) => {
    const runs = await Promise.all([space.scores(), space.scores()]);
    assert.equal(runs, [expected, expected]);
    assert.equal(codes(await together(space, "data tiny --lock --case a", "data tiny --lock --case b")), [0, 0]);
    assert.equal(Object.keys(JSON.parse(pinned(space)).cases), ["a", "b"]);
    for (const line of [SUBMIT, "rank tiny"]) await space.ok(line);
    assert.equal(codes(await together(space, "site tiny --out public", "site tiny --out public")), [0, 0]);
    assert.equal(space.leftovers(), []);
  });
});

trial("at once: submit and rank", async () => {
  const space = workspace();
  assert.equal(codes(await together(space, "submit tiny high.ts", "submit tiny low.ts")), [0, 0]);
  const [[, high], [, low]] = await figures(space);
  assert.equal(codes(await together(space, `${SUBMIT} --case a`, `${SUBMIT} --case b`)), [0, 0]);
  assert.equal(Object.fromEntries(await figures(space)).x, high);
  const rivals = await together(space, "submit tiny high.ts --name y", "submit tiny low.ts --name y");
  assert.equal(codes(rivals), [0, 2]);
  assert.equal(Object.fromEntries(await figures(space)).y, rivals[0].code === 0 ? high : low);
  for (const line of [REPLACE, `${SUBMIT} --replace`]) {
    const [rows] = await Promise.all([figures(space), space.ok(line)]);
    assert.ok([high, low].some((each) => each["vus-pr"] === Object.fromEntries(rows).x["vus-pr"]));
  }
  assert.equal(space.leftovers(), []);
});

trial("at once: a second search is refused, and one that was suspended gives way", async () => {
  const space = workspace(SEARCH);
  const gate = new EventEmitter();
  const script = async (_, at) => fenced(detector(at === 0 ? (await once(gate, "open"))[0] : 1));
  await withModel(script, async (requests) => {
    const first = space.start(EVOLVE);
    try {
      await until(() => requests.length > 0, "the first search asked");
      const second = await space.run(EVOLVE);
      assert.equal([second.code, /another search is running there/.test(second.stderr)], [2, true], second.stderr);
      first.child.kill("SIGSTOP");
      await space.ok(EVOLVE);
      const done = readAttempts(join(space.work, "out"));
      gate.emit("open", 0.5);
      first.child.kill("SIGCONT");
      const { code, stderr } = await first.ended;
      assert.equal([code, /took it over/.test(stderr)], [2, true], stderr);
      assert.equal(readAttempts(join(space.work, "out")), done);
    } finally {
      first.child.kill("SIGKILL");
    }
  });
});

test.run();
