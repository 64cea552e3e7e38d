import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { cluster, figuresOf, SLURM, startPodium, stopCluster, until, workspace } from "../run/slurm/cluster.ts";
import { folderWith, podium, testWith } from "../support.ts";

const ON_SLURM = ["--json", "--executor", "slurm"];
const DETECTOR =
  "import numpy as np\ndef detect(train, test):\n    return abs(test[:, 0] - train.mean()) + np.random.rand(len(test))\n";
test.after(stopCluster);

const SAME = {
  "Python and TypeScript programs on TSB-AD": ["tsb-ad-u", "p.py", "z-score", "--family", "NAB"],
  "a run with estimates": ["jump-dfr", "--estimates", "--shard", "1/3"],
  "a task that aggregates by skill": ["skill.yaml", "z-score", "--shard", "1/9"],
};
for (const [what, args] of Object.entries(SAME)) {
  testWith(...SLURM, "python")(`equals a local run for ${what}`, async () => {
    const cwd = folderWith({
      "p.py": DETECTOR,
      "skill.yaml": "extends: anomaly-demo\naggregate: skill\nreference: random\n",
    });
    const run = (env, ...flags) =>
      podium(["run", ...args, ...flags], { cwd, env: { ...env, PODIUM_CACHE: folderWith() } });
    const remote = await run((await cluster()).env, ...ON_SLURM, "--array-size", "2", "--jobs", "2");
    const local = await run({}, "--json");
    assert.is(remote.code, 0, remote.stderr);
    assert.equal(figuresOf(remote), figuresOf(local));
    const summaryOf = ({ results, estimates }) => [results.map(({ overall, reused }) => [overall, reused]), estimates];
    assert.equal(summaryOf(remote.json()), summaryOf(local.json()));
  });
}

testWith(...SLURM)(
  "a task that is ended in mid-case, and a command that is killed, leave no wrong result",
  async () => {
    const slurm = await cluster();
    const where = workspace(slurm, 12);
    const args = ["run", "t.yaml", "p.ts", "--case", "slow", ...ON_SLURM];
    const { child } = startPodium(args, where);
    await until("the case is loaded", () =>
      readdirSync(where.cwd, { recursive: true }).some((name) => name.endsWith(".arrow")),
    );
    child.kill("SIGKILL");
    await sleep(3000);
    await slurm.ask("scancel", "--partition=main");
    const resumed = await podium(args, where);
    assert.match(resumed.stderr, /\(CANCELLED\) without a result for slow; sending again/);
    assert.is(figuresOf(resumed)[0].status, "ok");
  },
);

testWith(...SLURM)("gives up on jobs that never run, and leaves none", async () => {
  const slurm = await cluster();
  const { code, stderr } = await podium(
    ["run", "t.yaml", "p.ts", ...ON_SLURM, "--sbatch=--export=NODE_OPTIONS=--nonsense"],
    workspace(slurm, 0),
  );
  assert.is(code, 2);
  assert.match(stderr, /FAILED.*3 times in a row\.\n.*--nonsense/);
  await slurm.drained();
});

testWith(...SLURM)("refuses a node without the sandbox", async () => {
  const { stderr } = await podium(
    ["run", "t.yaml", "p.ts", ...ON_SLURM, "--sbatch=--export=PATH=/none"],
    workspace(await cluster(), 0),
  );
  assert.match(stderr, /on the compute node one: this needs the sandbox/);
});

testWith(...SLURM, "python")("refuses a node with other packages", async () => {
  const slurm = await cluster();
  const cwd = folderWith({ "p.py": DETECTOR });
  const ask = (python, code) => execFileSync(python, ["-c", code], { encoding: "utf8" }).trim();
  execFileSync(process.env.PODIUM_PYTHON, ["-m", "venv", "--without-pip", join(cwd, "env")]);
  const python = join(cwd, "env/bin/python");
  const packages = ask(python, "import site; print(site.getsitepackages()[0])");
  symlinkSync(ask(process.env.PODIUM_PYTHON, "import numpy; print(numpy.__path__[0])"), join(packages, "numpy"));
  const env = { ...slurm.env, PODIUM_PYTHON: python };
  const { ended } = startPodium(["run", "anomaly-demo", "p.py", ...ON_SLURM, "--sbatch=--hold"], { cwd, env });
  await slurm.release(() => mkdirSync(join(packages, "extra-1.0.dist-info")));
  assert.match((await ended).stderr, /its runtime is not the login node's: extra is 1\.0, not absent/);
});

testWith(...SLURM, "python")(
  "takes a kill for a lack of memory, and says so where the job had too little",
  async () => {
    const where = workspace(await cluster(), 0);
    const program = join(
      folderWith({ "k.py": "import os\ndef detect(train, test):\n    os.kill(os.getpid(), 9)\n" }),
      "k.py",
    );
    async function endingWith(memory) {
      const args = ["run", "t.yaml", program, "--case", "fine", ...ON_SLURM, `--sbatch=--mem=${memory}`];
      const { status, message } = (await podium(args, where)).json().results[0].cases.fine;
      return [status, message.includes("ask for more with --sbatch=--mem")];
    }
    assert.equal(await endingWith("1G"), ["memory", true]);
    assert.equal(await endingWith("10G"), ["memory", false]);
  },
);

test.run();
