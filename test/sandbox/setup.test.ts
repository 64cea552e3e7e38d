import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { bubblewrapCommand } from "../../lib/sandbox/bubblewrap.ts";
import { gpuDevices } from "../../lib/sandbox/gpu.ts";
import { folderWith, testWith } from "../support.ts";
import { hosting } from "./hosting.ts";

const python = testWith("sandbox", "python");

python("setup() runs once, gets the settings that it names, and is timed apart", () => {
  const source = `import time
def setup(width):
    global made
    time.sleep(0.3)
    made = [width, time.time()]

def detect(train, test, width, other):
    open("/tmp/scratch", "x").close()
    made.append(len(made))
    return made
`;
  async function work(runCase) {
    const [first, second] = [await runCase(0), await runCase(1)];
    assert.equal([first.value[0], first.value[2], second.value], [7, 2, first.value]);
    assert.ok(first.setupSeconds >= 0.3 && first.seconds < first.setupSeconds);
  }
  return hosting({ "p.py": source }, work, { params: { width: 7, other: 1 } });
});

python("a setup() that needs arguments is the program's own helper", () => {
  const source = "import random\nx = random.random()\ndef setup(train): return x\ndetect = lambda a, b: [setup(a)] * 3";
  return hosting({ "p.py": source }, async (runCase) => {
    const [first, second] = [await runCase(0), await runCase(0, { seed: 1 })];
    assert.equal([first.status, first.setupSeconds, first.value[0] === second.value[0]], ["ok", undefined, false]);
  });
});

python("nothing that setup() made carries one case into the next", () => {
  const source = `import mmap, os, select
def setup():
    global shared, weights, reader, writer
    shared = mmap.mmap(-1, 1)
    weights = open(os.path.dirname(__file__) + "/w.bin", "rb", 0)
    reader, writer = os.pipe()
    os.mkdir("/tmp/own")
    open("/tmp/own/kept", "w").close()

def detect(train, test):
    seen = [shared[0] + len(select.select([reader], [], [], 0)[0]), weights.read(1)[0], len(os.listdir("/tmp/own")) + os.path.getsize("/tmp/own/kept")]
    mode = test[0, 0]
    if mode == 1: shared[0] = 1
    if mode == 2: os.write(writer, b"x")
    if mode == 3: open("/tmp/own/kept", "w").write("x")
    open("/tmp/own/new", "w").close()
    return seen
`;
  return hosting({ "p.py": source, "w.bin": "ab" }, async (runCase) => {
    for (const mode of [0, 1, 2, 3, 0]) assert.equal((await runCase(mode)).value, [0, 97, 1], `before ${mode}`);
  });
});

python("a setup() that goes wrong fails every case, with the cause", async () => {
  for (const [body, status, message] of [
    ["1 / 0", "error", /in setup\n.*ZeroDivisionError/s],
    ["os._exit(3)", "error", /exited with status 3 instead of returning in setup\(\)/],
    ["time.sleep(99)", "timeout", /limit of 1 s in setup\(\)/],
    ["os.fork() or time.sleep(99)", "error", /left a process running in setup\(\)/],
    ["os.write(3, b'?\\n')", "invalid", /wrote to the pipe that controls its host/],
    ["bytearray(2**30)", "memory", /ran out of memory/],
  ]) {
    await hosting(
      { "p.py": `import os, time\ndef setup(): ${body}\ndetect = lambda a, b: [0] * 3` },
      async (runCase) => {
        for (const mode of [0, 1]) {
          const outcome = await runCase(mode, { seconds: status === "timeout" ? 1 : 30 });
          assert.is(outcome.status, status, body);
          assert.match(outcome.message, message);
        }
      },
    );
  }
});

python("a model from setup() counts once against the memory limit", () => {
  const source = `import time
def setup():
    global model
    model = b"x" * (220 * 2**20)
detect = lambda a, b: time.sleep(0.2) or [0] * 3`;
  return hosting({ "p.py": source }, async (runCase) => assert.is((await runCase(0)).status, "ok"));
});

python("the seed reaches PyTorch however it is imported, and the generators that setup() made", () => {
  const source = `import numpy as np
def setup():
    global free, fixed
    free, fixed = np.random.default_rng(), np.random.default_rng(5)
def detect(train, test):
    import sys; sys.path.append("/program/site")
    return [__import__("torch").seed, free.random(), fixed.random()]`;
  const files = { "p.py": source, "site/torch.py": "def manual_seed(given):\n    global seed\n    seed = given" };
  return hosting(files, async (runCase) => {
    const values = [];
    for (const seed of [4, 9, 4]) values.push((await runCase(0, { seed })).value);
    const [a, b, again] = values;
    assert.equal([a[0], b[0], a[1] === b[1], a[2] === b[2], again], [4, 9, false, true, a]);
  });
});

python("an error in importing a package is not cached, and the program's own is", async () => {
  const source = `def detect(train, test):
    import sys; sys.path.append("/tmp")
    open("/tmp/broken.py", "w").write("raise RuntimeError('mend me')")
    __import__("own" if test[0, 0] else "broken")`;
  await hosting({ "p.py": source, "own.py": "raise RuntimeError" }, async (runCase) => {
    assert.equal([(await runCase(0)).transient, (await runCase(1)).transient], [true, false]);
  });
});

python("--threads and the chosen card reach the program", () => {
  process.env.CUDA_VISIBLE_DEVICES = "2";
  const names = '("OMP_NUM_THREADS", "NUMBA_NUM_THREADS", "CUDA_VISIBLE_DEVICES")';
  const files = { "p.py": `import os\ndetect = lambda a, b: [int(os.environ.get(name, 0)) for name in ${names}]` };
  const sees = (expected) => async (runCase) => assert.equal((await runCase(0)).value, expected);
  return Promise.all([hosting(files, sees([1, 1, 0])), hosting(files, sees([3, 3, 2]), { threads: 3, gpu: true })]);
});

testWith("sandbox")("a GPU's devices are opened, and no others", () => {
  const folder = folderWith();
  for (const name of ["nvidia0", "nvidiactl", "nvidia-uvm", "nvidia-modeset", "sda"])
    symlinkSync("/dev/zero", join(folder, name));
  function seen(devices) {
    const needs = [process.execPath, join(process.execPath, "../../lib")];
    const [bwrap, ...args] = bubblewrapCommand({ needs, mounts: {}, hidden: [], devices });
    const script = `fs.readdirSync("/dev").filter((name) => /nvidia|sda/.test(name)).map((name) => name + fs.writeSync(fs.openSync("/dev/" + name, "r+"), "x")).join()`;
    return String(execFileSync(bwrap, [...args, process.execPath, "-p", script])).trim();
  }
  assert.equal([seen([]), seen(gpuDevices(folder))], ["", "nvidia-uvm1,nvidia01,nvidiactl1"]);
});

testWith("sandbox")("a TypeScript program is set up, and imports its weights", () => {
  const source = `import table from "./w/table.json";
import bytes from "./w.bin";
let ready = 0;
export const setup = () => ready++;
export const detect = () => [ready, table.a, bytes instanceof Uint8Array ? bytes[1] : 0];`;
  return hosting({ "p.ts": source, "w/table.json": '{"a": 5}', "w.bin": "ab" }, async (runCase) => {
    for (const mode of [0, 1]) assert.equal((await runCase(mode)).value, [1, 5, 98]);
  });
});

test.run();
