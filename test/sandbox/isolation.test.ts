import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { bubblewrapCommand } from "../../lib/sandbox/bubblewrap.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { folderWith, podium, refuses, testWith, withServer } from "../support.ts";
import { hosting } from "./hosting.ts";

process.env.PODIUM_TEST_SECRET = "hush";
const outside = folderWith({ "secret.py": "VALUE = 1", "secret.js": "exports.value = 1" });

const REACHING = `import os, socket, sys

def reaches(attempt):
    try:
        return float(bool(attempt()))
    except (OSError, ImportError):
        return 0.0

def detect(train, test, folder, port):
    sys.path.append(folder)
    if test[0, 0] == 0:
        return [reaches(lambda: open(folder + "/secret.py").read()), reaches(lambda: __import__("secret")), reaches(lambda: open(folder + "/written", "w"))]
    return [reaches(lambda: os.environ.get("PODIUM_TEST_SECRET")), reaches(lambda: socket.create_connection(("127.0.0.1", port), 2)), reaches(lambda: os.listdir(${JSON.stringify(join(packageRoot, "tasks"))}))]
`;

testWith("sandbox", "python")(
  "a Python program reaches no file, variable or server, though without the sandbox it would",
  () =>
    withServer(
      (_request, response) => response.end(),
      async (address) => {
        const params = { folder: outside, port: Number(new URL(address).port) };
        const reached = (expected) => async (runCase) =>
          assert.equal([...(await runCase(0)).value, ...(await runCase(1)).value], expected);
        await hosting({ "p.py": REACHING }, reached([0, 0, 0, 0, 0, 0]), { params });
        assert.not.ok(existsSync(join(outside, "written")));
        // The variable stays out even so: a host never inherits the environment.
        await hosting({ "p.py": REACHING }, reached([1, 1, 1, 0, 1, 1]), { params, sandbox: false });
      },
    ),
);

testWith("sandbox", "python")("setup() reaches no more than a case does, and no data is there yet", () =>
  withServer(
    (_request, response) => response.end(),
    (address) => {
      const source = `${REACHING.replace("def detect", "def reach")}
import fcntl, stat, termios
import numpy as np

def setup(folder, port):
    global seen
    pipes = [each for each in range(3, 10) if reaches(lambda: stat.S_ISSOCK(os.fstat(each).st_mode))]
    waiting = sum(sum(fcntl.ioctl(each, termios.FIONREAD, bytes(4))) for each in pipes)
    seen = [sum(sum(reach(None, np.full((1, 1), mode), folder, port)) for mode in (0, 1)), waiting, len(pipes)]

detect = lambda train, test, **settings: seen`;
      const params = { folder: outside, port: Number(new URL(address).port) };
      return hosting({ "p.py": source }, async (runCase) => assert.equal((await runCase(0)).value, [0, 0, 3]), {
        params,
      });
    },
  ),
);

testWith("sandbox", "python")("weights are mounted read-only and not copied, and their neighbours stay unseen", () => {
  const source = `import os
def detect(train, test):
    path = os.path.dirname(__file__) + "/model/w.pt"
    return [os.stat(path).st_ino, os.access(path, os.W_OK), len(os.listdir(os.path.dirname(path)))]`;
  return hosting({ "p.py": source, "model/w.pt": "weights" }, async (runCase, _host, folder) => {
    const path = join(folder, "model/w.pt");
    writeFileSync(join(folder, "model/labels.csv"), "secret");
    assert.equal((await runCase(0)).value, [statSync(path).ino, 0, 1]);
    writeFileSync(path, "other weights");
    await refuses(() => runCase(0), /w.pt changed during the run/);
  });
});

testWith("sandbox")("a TypeScript program imports no file and no part of Node", async () => {
  for (const specifier of [join(outside, "secret.js"), `../../../..${outside}/secret.js`, "node:fs", "net"]) {
    const source = `import * as found from ${JSON.stringify(specifier)};\nexport const detect = () => [found ? 1 : 0, 0, 0];`;
    await hosting({ "p.ts": source }, async (runCase) => assert.match((await runCase(0)).message, /cannot import/));
  }
  const source = `export function detect(train, _test, params) {
    const probe = "return [typeof process, typeof fetch, typeof require].filter((type) => type !== 'undefined').length";
    return [train, params, console.log].map((given) => given.constructor.constructor(probe)());
  }`;
  await hosting({ "p.ts": source }, async (runCase) => assert.equal((await runCase(0)).value, [0, 0, 0]));
});

testWith("sandbox", "python")("a case's name is nowhere in a program's memory, arguments or mounts", async () => {
  const rows = Array.from({ length: 60 }, (_, i) => `${i % 7},${i === 50 ? 1 : 0}`);
  const program = `import re
import numpy as np

def detect(train, test):
    pattern = re.compile(b"tr_20_1s[t]_50")
    texts = [open(f"/proc/self/{name}", "rb").read() for name in ("cmdline", "environ", "mountinfo")]
    with open("/proc/self/mem", "rb", 0) as memory:
        for line in open("/proc/self/maps").readlines():
            start, end = (int(part, 16) for part in line.split()[0].split("-"))
            if line.split()[1].startswith("rw") and end - start < 2**25:
                memory.seek(start)
                texts.append(memory.read(end - start))
    print("searched", sum(map(len, texts)) > 10**6, "found", any(pattern.search(text) for text in texts))
    return np.zeros(len(test))
`;
  const cwd = folderWith({
    "series/001_NAB_id_1_Facility_tr_20_1st_50.csv": `Data,Label\n${rows.join("\n")}`,
    "t.yaml":
      "{ title: T, kind: anomaly, protocol: { convention: tsb-ad }, datasets: [{ format: tsb-ad, path: series }], metrics: [auc-pr] }",
    "p.py": program,
  });
  assert.match((await podium(["run", "t.yaml", "p.py", "--prints"], { cwd })).stderr, /searched True found False/);
});

testWith("sandbox", "python")("nothing that a Python program keeps reaches its next case", () => {
  const source = `import mmap, os
import numpy as np
shared = mmap.mmap(-1, 1)

def detect(train, test):
    seen = [shared[0], getattr(np, "kept", 0), sum(os.path.exists(folder + "/kept") for folder in ("/tmp", "/dev/shm", "/dev", "", "/program"))]
    shared[0] = np.kept = 1
    for folder in ("/tmp", "/dev/shm", "/dev", "", "/program")[int(test[0, 0]):]:
        try: open(folder + "/kept", "w").close()
        except OSError: pass
    return seen
`;
  return hosting({ "p.py": source }, async (runCase) => {
    for (const mode of [2, 2, 1, 0, 0]) assert.equal((await runCase(mode)).value, [0, 0, 0]);
  });
});

testWith("sandbox")("nothing that a TypeScript program keeps reaches its next case", () => {
  const source = `import { Matrix } from "ml-matrix";
let calls = 0;
export function detect() {
  const seen = [calls++, Array.prototype.kept ?? globalThis.kept ?? 0, Matrix.kept ?? 0];
  Array.prototype.kept = globalThis.kept = Matrix.kept = 1;
  return seen;
}`;
  return hosting({ "p.ts": source }, async (runCase) => {
    for (let round = 0; round < 3; round++) assert.equal((await runCase(0)).value, [0, 0, 0]);
  });
});

testWith("sandbox")("a data folder inside the runtime is covered", async () => {
  const runtime = folderWith({ "open.txt": "open", "data/labels.txt": "secret" });
  const [bwrap, ...args] = bubblewrapCommand({
    needs: [runtime, process.execPath, join(process.execPath, "../../lib")],
    mounts: {},
    hidden: [join(runtime, "data")],
  });
  const listing = execFileSync(bwrap, [
    ...args,
    process.execPath,
    "-p",
    `fs.readdirSync(${JSON.stringify(runtime)}, { recursive: true }).sort().join()`,
  ]);
  assert.is(String(listing).trim(), "data,open.txt");
  assert.is(readFileSync(join(runtime, "data/labels.txt"), "utf8"), "secret");
});

test("where there is no sandbox, only packaged programs run unless the user opts out", async () => {
  const cwd = folderWith({ "p.ts": "export const detect = (_train, test) => test.map((row) => row[0]);" });
  const run = (args, env = {}) =>
    podium(["run", "anomaly-demo", "--case", "ecg-mean", "--json", ...args], { cwd, env: { PATH: cwd, ...env } });
  const refused = await run(["p.ts"]);
  assert.is(refused.code, 2);
  assert.match(refused.stderr, /p.ts was not run, because .*\n.*--no-sandbox/);
  for (const allowed of [
    await run(["z-score"]),
    await run(["p.ts", "--no-sandbox"]),
    await run(["p.ts"], { PODIUM_SANDBOX: "off" }),
  ]) {
    assert.is(allowed.json().results[0].sandboxed, false);
  }
});

test.run();
