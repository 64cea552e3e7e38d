import { rmSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { refuses, testWith } from "../support.ts";
import { hosting, processesNamed } from "./hosting.ts";

const MARK = `pod${process.pid}`;

const PYTHON = `import ctypes, os, sys, time
import numpy as np

def linger():
    ready, done = os.pipe()
    if os.fork() == 0:
        os.setsid()
        ctypes.CDLL(None).prctl(15, b"${MARK}", 0, 0, 0)
        os.write(done, b"1")
        time.sleep(600)
    os.read(ready, 1)

def detect(train, test):
    mode = test[0, 0]
    if mode == 1:
        linger()
        while True: pass
    if mode == 2:
        hoard = []
        while True: hoard.append(np.ones(2**22))
    if mode == 3: linger()
    if mode == 4:
        while True: print("x" * 65536)
    if mode == 5: sys.exit(3)
    if mode == 6: os._exit(0)
    if mode == 7: return [1, float("nan"), 3]
    if mode == 8: return [1, 2]
    if mode == 9: return None
    if mode == 10: return np.ones((3, 2))
    if mode == 11: ctypes.string_at(0)
    if mode == 12:
        for _ in range(400):
            if os.fork() == 0: time.sleep(600)
        time.sleep(600)
    if mode == 13:
        os.write(5, b"not a frame, but long enough")
        time.sleep(600)
    if mode == 14: return ["1", "2", "3"]
    return [1, 2, 3]
`;

const TYPESCRIPT = `export function detect(_train: number[][], test: number[][]): unknown {
  const mode = test[0][0];
  const hoard: unknown[] = [];
  if (mode === 1) while (true) {}
  if (mode === 2) while (true) hoard.push(new Float64Array(2 ** 22).fill(1));
  if (mode === 3) while (true) hoard.push(new Array(2 ** 20).fill(0.5));
  if (mode === 4) while (true) console.log("x".repeat(65536));
  if (mode === 5) process.exit(3);
  if (mode === 7) return [1, NaN, 3];
  if (mode === 8) return [1, 2];
  if (mode === 9) return [1, null, 3];
  if (mode === 10) return Promise.resolve([1, 2, 3]);
  if (mode === 11) return [1, , 3];
  if (mode === 12) throw null;
  return [1, 2, 3];
}
`;

const COMMON = [
  [1, "timeout", /more than the limit of 0.3 s/],
  [2, "memory", /memory|MiB/],
  [4, "error", /printed more than/],
  [7, "invalid", /returned NaN at step 1/],
  [8, "invalid", /returned 2 scores for \{case\}, which has 3 steps/],
];

async function failsAlone(runCase, faults) {
  for (const [mode, status, message] of faults) {
    const outcome = await runCase(mode, { seconds: mode === 1 ? 0.3 : 30 });
    assert.is(outcome.status, status, `mode ${mode}: ${outcome.message}`);
    assert.match(outcome.message, message, `mode ${mode}: ${outcome.message}`);
    assert.equal((await runCase(0)).value, [1, 2, 3], `the case after mode ${mode}`);
    assert.is(processesNamed(MARK), 0, `mode ${mode} left a process`);
  }
}

testWith("sandbox", "python")("each fault of a Python program fails its case alone, and leaves no process", () =>
  hosting({ "p.py": PYTHON }, (runCase) =>
    failsAlone(runCase, [
      ...COMMON,
      [3, "error", /left a process running/],
      [5, "error", /exited with status 3/],
      [6, "error", /exited with status 0/],
      [9, "invalid", /returned None/],
      [10, "invalid", /shape \(3, 2\)/],
      [11, "error", /signal 11/],
      [13, "invalid", /wrote to the pipe/],
      [14, "invalid", /no array of real numbers/],
    ]),
  ),
);

testWith("sandbox", "python")("a program cannot start processes without end", () =>
  hosting({ "p.py": PYTHON }, (runCase) => failsAlone(runCase, [[12, "error", /limit of 256 processes/]]), {
    memory: 2 ** 35,
  }),
);

testWith("sandbox")("each fault of a TypeScript program fails its case alone", () =>
  hosting({ "p.ts": TYPESCRIPT }, (runCase) =>
    failsAlone(runCase, [
      ...COMMON,
      [3, "memory", /memory|MiB/],
      [5, "error", /process is not defined/],
      [9, "invalid", /returned null/],
      [10, "invalid", /must not be async/],
      [11, "invalid", /returned (undefined|NaN)/],
      [12, "error", /threw null/],
    ]),
  ),
);

testWith("python")("without the sandbox the time limit still holds", async () => {
  const looping = "def detect(train, test):\n    while test[0, 0]: pass\n    return [1, 2, 3]\n";
  for (const files of [{ "p.py": looping }, { "p.ts": TYPESCRIPT }]) {
    await hosting(files, (runCase) => failsAlone(runCase, COMMON.slice(0, 1)), { sandbox: false });
  }
});

testWith("sandbox")("a program is not blamed when its copy is removed", () =>
  hosting({ "p.ts": TYPESCRIPT }, (runCase, { launch }) => {
    rmSync(`${launch.staged}/p.ts`);
    return refuses(() => runCase(0), /was removed during the run/);
  }),
);

test.run();
