import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { sbatchOptions } from "../../../lib/run/slurm/commands.ts";
import { declaring, wheel, withIndex } from "../../sandbox/index.ts";
import { folderWith, podium, refuses, testWith } from "../../support.ts";
import { cluster, figuresOf, SLURM, startPodium, stopCluster, until, workspace } from "./cluster.ts";

const RUN = ["run", "t.yaml", "p.ts", "--json"];
const ON_SLURM = [...RUN, "--executor", "slurm"];
test.after(stopCluster);

testWith(...SLURM)("gives a local run's results, and brings a timeout back without caching it", async () => {
  const where = workspace(await cluster(), 1000);
  const flags = ["--timeout", "2", "--seeds", "2"];
  const [remote, local] = await Promise.all([
    podium([...ON_SLURM, ...flags, "--array-size", "2"], where),
    podium([...RUN, ...flags, "--jobs", "1"], { ...where, env: { PODIUM_CACHE: folderWith() } }),
  ]);
  assert.is(remote.code, 1, remote.stderr);
  assert.equal(
    figuresOf(remote).map(({ status }) => status),
    ["error", "ok", "timeout"],
  );
  assert.equal(figuresOf(remote), figuresOf(local));
  assert.ok(remote.json().results[0].sandboxed);
  assert.equal(readdirSync(join(where.env.PODIUM_CACHE, "slurm")), [".drafts"]);
  const [again] = (await podium([...ON_SLURM, ...flags, "--detach", "--sbatch=--hold"], where)).json().pending;
  assert.equal([again.done, again.of], [4, 6]);
  await (await cluster()).ask("scancel", `--name=${again.name}`);
});

testWith(...SLURM)("detaches, submits nothing twice, sends lost tasks again and collects", async () => {
  const slurm = await cluster();
  const where = workspace(slurm, 0);
  const args = [...ON_SLURM, "--case", "fine,slow"];
  const detach = () => podium([...args, "--detach", "--sbatch=--hold --comment=a b"], where);
  const [{ name }] = (await detach()).json().pending;
  await detach();
  assert.is(await slurm.ask("squeue", "-h", "-r", `--name=${name}`, "-o%k"), "a b\na b\na b");
  await slurm.ask("scancel", `--name=${name}`);
  const collected = await podium(args, where);
  assert.match(collected.stderr, /ended \(CANCELLED\) without a result for fine, slow; sending again/);
  assert.equal(
    figuresOf(collected).map(({ status }) => status),
    ["ok", "ok"],
  );
});

testWith(...SLURM)("runs a task's own code on the nodes", async () => {
  const where = workspace(await cluster(), 0);
  await podium(["new", "kind", "demand.ts"], where);
  const args = ["run", "demand", "--case", "site-1", "--json"];
  const remote = await podium([...args, "--executor", "slurm"], where);
  assert.is(remote.code, 0, remote.stderr);
  const local = await podium([...args, "--no-cache"], where);
  assert.equal(remote.json().results[0].overall, local.json().results[0].overall);
});

testWith(...SLURM)("runs no case where the node's data is not what was submitted", async () => {
  const slurm = await cluster();
  const where = workspace(slurm, 0);
  const { ended } = startPodium([...ON_SLURM, "--sbatch=--hold"], where);
  await slurm.release(() => appendFileSync(join(where.cwd, "set/bad.csv"), "1,0\n"));
  const { code, stderr } = await ended;
  assert.is(code, 2);
  assert.match(stderr, /on the compute node one: .*bad\.csv has changed/);
  assert.not(readdirSync(where.env.PODIUM_CACHE).includes("results"));
});

testWith(...SLURM)("cancels its jobs on Ctrl-C", async () => {
  const slurm = await cluster();
  const { child, ended } = startPodium([...ON_SLURM, "--case", "slow"], workspace(slurm, 1000));
  await until("the array runs", async () => /_0/.test(await slurm.ask("squeue", "-h", "--states=RUNNING", "-o%i")));
  child.kill("SIGINT");
  assert.is((await ended).code, 130);
  await slurm.drained();
});

testWith(...SLURM)("shows why sbatch refused", async () => {
  const { code, stderr } = await podium([...ON_SLURM, "--sbatch", "partition=none"], workspace(await cluster(), 0));
  assert.is(code, 2);
  assert.match(stderr, /invalid partition/);
});

testWith(
  ...SLURM,
  "python",
  "uv",
)("a node gets the weights and the packages from the login node", async () => {
  const slurm = await cluster();
  const where = workspace(slurm, 0);
  const source = `import os, sign\ndetect = lambda a, b: b[:, 0] * sign.SIGN * os.path.getsize("/program/w.pt")`;
  writeFileSync(join(where.cwd, "p.py"), declaring("sign") + source);
  writeFileSync(join(where.cwd, "w.pt"), "weights");
  const args = [
    "run",
    "t.yaml",
    "p.py",
    "--include=w.pt",
    "--case=fine",
    "--json",
    "--executor=slurm",
    "--sbatch=--hold",
  ];
  // The index is gone before any job starts.
  await withIndex(wheel("sign", "1.0", { "sign.py": "SIGN = 1" }), () => podium([...args, "--detach"], where));
  await slurm.release(() => {});
  const collected = await podium(args, where);
  assert.is(collected.code, 0, collected.stderr);
});

testWith(...SLURM)("says why a job is pending, and stops where it would never start", async () => {
  const slurm = await cluster();
  const where = workspace(slurm, 0);
  const { code, stderr } = await podium([...ON_SLURM, "--sbatch=--partition=short --time=10"], where);
  assert.is(code, 2);
  assert.match(stderr, /is pending \(Partition(TimeLimit|Config)\), and would never start/, stderr);
  const detach = () => podium([...ON_SLURM, "--detach", "--sbatch=--hold", "--jobs", "2", "--threads", "3"], where);
  const [{ name }] = (await detach()).json().pending;
  assert.match((await detach()).stderr, /is pending \(JobHeldUser\)\n/);
  assert.is(await slurm.ask("squeue", "-h", `--name=${name}`, "-o%c"), "6\n6");
  await slurm.ask("scancel", `--name=${name}`);
  // This cluster has no GPU to give.
  assert.match((await podium([...ON_SLURM, "--gpu"], where)).stderr, /sbatch: .*gres/);
});

test("refuses options for sbatch that would lose track of the jobs", async () => {
  assert.equal(sbatchOptions(["--mem=9G --exclusive", "qos=long"]), ["--mem=9G", "--exclusive", "--qos=long"]);
  await refuses(() => sbatchOptions(["--job-name=x"]), /cannot take --job-name/);
  await refuses(() => sbatchOptions(["-p gpu"]), /takes long options/);
});

test.run();
