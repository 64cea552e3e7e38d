// PyTorch, stumpy, PyOD and aeon on real series. PODIUM_CONDA_PYTHON names a conda Python 3.14 with PyTorch, to check too.
import { rmSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { flagsOf, MODELS, workspaceFor } from "../bench/models/programs.ts";
import { declaring } from "../sandbox/index.ts";
import { folderWith, podium } from "../support.ts";

async function passes(args, where) {
  const { code, stdout, stderr } = await podium(args, where);
  assert.is(code, 0, stdout + stderr);
  return stdout;
}

for (const name of Object.keys(MODELS)) {
  test(`${name} is submitted, and verifies with an empty cache`, async () => {
    const { cwd } = await workspaceFor(name);
    await passes(["submit", "tsb-ad-u", ...flagsOf(name), "--name=m", "--case=001,002,005", "--threads=2"], { cwd });
    const env = { PODIUM_CACHE: folderWith() };
    assert.match(await passes(["verify", "tsb-ad-u", "m"], { cwd, env }), /verified on all \d+ cases/);
    rmSync(env.PODIUM_CACHE, { recursive: true });
  });
}

test("PyTorch's generators are seeded and restarted, after a setup() that used threads and gradients", async () => {
  const cwd = folderWith({
    "p.py": `${declaring("torch")}import torch
kept = {}

def work():
    x = torch.ones(600, 600, requires_grad=True)
    (x @ x).exp().sum().backward()

def setup():
    work()
    kept["generator"] = torch.Generator().manual_seed(1)

def impute(values, times, mask):
    work()
    return (torch.rand(values.shape) + torch.rand(values.shape, generator=kept["generator"])).numpy()
`,
    "t.yaml":
      "extends: imputation-demo\naggregate: cases\ndatasets: [{ format: generated, windows: 5, steps: 24, columns: 2 }]\nprotocol: { masks: [{ pattern: point, rate: 0.3 }] }",
  });
  await passes(["submit", "t.yaml", "p.py", "--threads=2", "--timeout=60", "--seeds=2"], { cwd });
  await passes(["verify", "t.yaml", "p"], { cwd });
});

(process.env.PODIUM_CONDA_PYTHON ? test : test.skip)(
  "conda's PyTorch imports, and a pool runs on Python 3.14",
  async () => {
    const source = `import multiprocessing, sys, torch
assert sys.version_info >= (3, 14)
def double(x): return 2 * x
def detect(train, test):
    with multiprocessing.Pool(2) as pool:
        return torch.tensor(pool.map(double, test[:, 0].tolist()))
`;
    const where = { cwd: folderWith({ "p.py": source }), env: { PODIUM_PYTHON: process.env.PODIUM_CONDA_PYTHON } };
    for (const flag of ["--sandbox", "--no-sandbox"])
      await passes(["run", "anomaly-demo", "p.py", "--case=ecg", flag], where);
  },
);

test.run();
