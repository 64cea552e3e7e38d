// A tiny workspace with its own cache and temp folder, and commands that can be disturbed.
import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as assert from "uvu/assert";
import { packageRoot } from "../../lib/system/paths.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";

export function series(seed, steps = 300) {
  const random = seeded(seed);
  const rows = Array.from({ length: steps }, (_, at) => {
    const odd = at % 100 > 90 && at > 100;
    return `${(Math.sin(at / 3) + random() + (odd ? 1 : 0)).toFixed(4)},${Number(odd)}\n`;
  });
  return `value,label\n${rows.join("")}`;
}

export const taskOn = (...sources) => `title: Tiny
kind: anomaly
protocol: { convention: time-rcd }
datasets: [${sources.map((source) => `{ format: table, label: label, train: 100, ${source} }`)}]
metrics: [vus-pr]
`;

const FILES = {
  "tasks/tiny.yaml": taskOn("path: series"),
  "series/a.csv": series(1),
  "series/b.csv": series(2),
  "high.ts": "export const detect = (train, test) => test.map(([value]) => value);\n",
  "low.ts": "export const detect = (train, test) => test.map(([value]) => -value);\n",
  "high.py": "def detect(train, test):\n    return test[:, 0]\n",
};

export function workspace(files = {}) {
  const entries = Object.entries({ ...FILES, ...files }).map(([name, text]) => [`work/${name}`, text]);
  const root = folderWith(Object.fromEntries(entries));
  const [work, cache, temp] = ["work", "cache", "temp"].map((name) => join(root, name));
  mkdirSync(temp);

  /** `under` is a command that runs the rest. `killAt` counts changes to files. */
  function start(line, { env = {}, under = [], killAt, bin = join(packageRoot, "bin/podium.js") } = {}) {
    const count = join(root, "count");
    if (killAt) writeFileSync(count, "");
    const preload = killAt && { NODE_OPTIONS: `--require "${join(packageRoot, "test/faults/kill-at.cjs")}"` };
    const [command, ...args] = [...under, process.execPath, bin, ...line.split(" ")];
    const own = { PODIUM_CACHE: cache, TMPDIR: temp, PODIUM_OFFLINE: "", KILL_AT: killAt, KILL_COUNT: count };
    const child = spawn(command, args, {
      cwd: work,
      detached: true,
      env: { ...process.env, ...own, ...preload, ...env },
    });
    const text = { stdout: "", stderr: "" };
    for (const name of Object.keys(text)) child[name].on("data", (chunk) => (text[name] += chunk));
    const ended = new Promise((resolve) => child.on("close", (code, signal) => resolve({ code, signal, ...text })));
    return { child, ended, changes: () => statSync(count).size };
  }

  /** The command's end, which may be anything but a crash. */
  async function run(line, options) {
    const end = await start(line, options).ended;
    assert.not.match(end.stderr, /^\s+at .*:\d+:\d+\)?$/m, `${line}: ${end.stderr}`);
    return end;
  }

  async function ok(line, options) {
    const { code, stdout, stderr } = await run(line, options);
    assert.is(code, 0, `${line}: ${stderr}`);
    return stdout;
  }

  const paths = () => readdirSync(root, { recursive: true }).sort();
  return {
    ...{ root, work, cache, temp, start, run, ok, paths },
    read: (name) => readFileSync(join(work, name), "utf8"),
    scores: async (line = "run tiny high.ts", options) => scoresIn(await ok(`${line} --json --jobs 1`, options)),
    leftovers: () => paths().filter((path) => /^temp\/|\/\.(podium-\w+-[^/]*|[^/]*(lock|\.new|\.old))$/.test(path)),
    /** Spares the wait for a killed command's lock to lapse. */
    ageLocks() {
      for (const path of paths()) if (/\/\.[^/]*lock$/.test(path)) utimesSync(join(root, path), 0, 0);
    },
    processes: () => processesIn(temp),
  };
}

export function scoresIn(json) {
  const { cases } = JSON.parse(json).results[0];
  return Object.entries(cases).map(([id, { status, metrics }]) => [id, status, metrics]);
}

/** The live processes that work in a program's copy under `temp`, or have one mounted. */
function processesIn(temp) {
  const mark = join(...temp.split("/").slice(-3), ".podium-");
  return readdirSync("/proc").filter((pid) => {
    try {
      return (
        /^\d+$/.test(pid) && (readlinkSync(`/proc/${pid}/cwd`) + readFileSync(`/proc/${pid}/mountinfo`)).includes(mark)
      );
    } catch {
      return false;
    }
  });
}

export async function until(holds, what, seconds = 120) {
  for (const end = performance.now() + 1000 * seconds; !holds(); await sleep(50))
    assert.ok(performance.now() < end, `waited in vain until ${what}`);
}

export async function noProcessLeft(space) {
  try {
    await until(() => space.processes().length === 0, "no process was left", 30);
  } finally {
    for (const pid of space.processes()) process.kill(Number(pid), "SIGKILL");
  }
}

export const LOOPS = {
  "loop.ts": "export function detect() { while (true) {} }\n",
  "loop.py": "def detect(train, test):\n    while True: pass\n",
};

/** The id of the program's process, once that has used more processor time than starting takes. */
export async function looping(space) {
  const ticks = (pid) => Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")[11]);
  const isLeaf = (pid) => readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8") === "";
  const find = () => space.processes().find((pid) => isLeaf(pid) && ticks(pid) > 40);
  await until(find, "the program looped");
  return Number(find());
}

/** Signals a run whose program never returns: Podium alone, or its group as a terminal does. Nothing may survive. */
export async function interrupt(space, line, signal, { group = false, ...options } = {}) {
  const { child, ended } = space.start(`${line} --jobs 1`, options);
  try {
    await looping(space);
  } finally {
    process.kill(group ? -child.pid : child.pid, signal);
  }
  const end = await ended;
  await noProcessLeft(space);
  assert.is(end.signal, signal, end.stderr);
}

/** For `under`: puts `folder` on a disk with this many free pages, and copies back what the command left there. */
export function onSmallDisk(folder, pages) {
  const script = `set -e; folder=$0; room=$1; shift; mkdir -p "$folder" "$folder.disk"
    mount -t tmpfs -o size=4m none "$folder.disk"; cp -a "$folder" "$folder.disk/it"
    head -c $room /dev/zero > "$folder.disk/room"; cat /dev/zero > "$folder.disk/rest" 2>/dev/null || rm "$folder.disk/room"
    mount --bind "$folder.disk/it" "$folder"; cd "$PWD"; "$@" && status=0 || status=$?
    cd /; umount -l "$folder"; rm -r "$folder"; cp -a "$folder.disk/it" "$folder"; exit $status`;
  return ["unshare", "-rm", "sh", "-c", script, folder, String(4096 * pages)];
}
