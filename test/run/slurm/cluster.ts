// A real Slurm of one node on loopback, with its own ports, munge key and state.
import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { packageRoot } from "../../../lib/system/paths.ts";
import { folderWith } from "../../support.ts";

export const SLURM = ["munged", "slurmctld", "slurmd", "sbatch", "sandbox"];

export async function until(what, holds, seconds = 120) {
  for (const deadline = Date.now() + 1000 * seconds; !(await holds()); await sleep(100))
    if (Date.now() > deadline) throw new Error(`waited in vain until ${what}`);
}

async function freePorts() {
  const servers = [createServer(), createServer()];
  for (const server of servers) await once(server.listen(0, "127.0.0.1"), "listening");
  const ports = servers.map((server) => server.address().port);
  for (const server of servers) await once(server.close(), "close");
  return ports;
}

const configOf = (folder, ports, { username } = userInfo()) => `ClusterName=podium
SlurmctldHost=${hostname().split(".")[0]}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=${ports[0]}
SlurmdPort=${ports[1]}
SlurmUser=${username}
SlurmdUser=${username}
AuthInfo=socket=${folder}/munge.socket
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SlurmctldLogFile=${folder}/slurmctld.log
SlurmdLogFile=${folder}/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=5
NodeName=one NodeAddr=127.0.0.1 CPUs=8 RealMemory=16000
PartitionName=main Nodes=one Default=YES State=UP
PartitionName=short Nodes=one MaxTime=5 State=UP
`;

async function startSlurm() {
  const folder = folderWith({ "state/.keep": "", "spool/.keep": "" });
  const env = { SLURM_CONF: join(folder, "slurm.conf") };
  const options = { env: { ...process.env, ...env } };
  writeFileSync(env.SLURM_CONF, configOf(folder, await freePorts()));
  writeFileSync(join(folder, "munge.key"), randomBytes(128), { mode: 0o600 });
  const daemons = [];
  const start = (command, ...args) => daemons.unshift(spawn(command, args, { ...options, stdio: "ignore" }));
  process.on("exit", () => daemons.map((daemon) => daemon.kill()));
  const ask = async (command, ...args) => (await promisify(execFile)(command, args, options)).stdout.trim();
  const files = { socket: "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed" };
  // munged would otherwise insist that other users can reach its socket.
  start(
    "munged",
    "--foreground",
    "--force",
    ...Object.entries(files).map(([flag, end]) => `--${flag}=${folder}/munge.${end}`),
  );
  await until("munged listens", () => existsSync(join(folder, "munge.socket")));
  start("slurmctld", "-D");
  start("slurmd", "-D", "-N", "one");
  await until("the node is idle", async () => (await ask("sinfo", "-h", "-o%T").catch(String)) === "idle", 60).catch(
    () => {
      throw new Error(
        ["slurmctld", "slurmd"].map((name) => readFileSync(join(folder, `${name}.log`), "utf8")).join("\n"),
      );
    },
  );
  const drained = () => until("the queue is empty", async () => (await ask("squeue", "-h")) === "");
  async function stop() {
    await ask("scancel", "--partition=main");
    await drained();
    for (const daemon of daemons) if (daemon.kill()) await once(daemon, "exit");
  }
  /** Once a command has submitted its two jobs with --hold: does `work`, and lets them go. */
  async function release(work) {
    const held = async () => (await ask("squeue", "-h", "--states=PENDING", "-o%F")).split("\n");
    await until("both jobs are held", async () => (await held()).length === 2);
    work();
    await ask("scontrol", "release", (await held()).toReversed().join());
  }
  return { env, ask, drained, release, stop };
}

const started = [];

/** The one cluster of a test file, started when it is first needed. */
export function cluster() {
  started[0] ??= startSlurm();
  return started[0];
}

export async function stopCluster() {
  await (await started.pop())?.stop();
}

/** The command, left running so that it can be signalled. */
export function startPodium(args, { cwd, env }) {
  const options = { cwd, env: { ...process.env, ...env } };
  const running = promisify(execFile)(process.execPath, [join(packageRoot, "bin/podium.js"), ...args], options);
  return {
    child: running.child,
    ended: running.then(
      (output) => ({ code: 0, ...output }),
      (failure) => failure,
    ),
  };
}

export const figuresOf = (run) =>
  run
    .json()
    .results.flatMap(({ cases }) =>
      Object.entries(cases).map(([id, { status, metrics }]) => ({ id, status, metrics })),
    );

/** Three series whose first value says what the program does: 1 is slow, 2 raises. */
export function workspace(slurm, slowSeconds) {
  const series = (first) =>
    `value,label\n${first},0\n${[...Array(60).keys()].map((at) => `${(at * at) % 17},${+(at % 20 > 16)}\n`).join("")}`;
  const cwd = folderWith({
    "t.yaml": "extends: anomaly-demo\ndatasets: [{ format: table, path: set, label: label, train: 5 }]\n",
    "set/fine.csv": series(0),
    "set/slow.csv": series(1),
    "set/bad.csv": series(2),
    "p.ts": `export function detect(train, test) {
      if (train[0][0] === 2) throw new Error("no");
      if (train[0][0] === 1) for (const end = Date.now() + ${1000 * slowSeconds}; Date.now() < end; );
      return test.map(([value]) => value + Math.random());
    }`,
  });
  return { cwd, env: { ...slurm.env, PODIUM_CACHE: join(cwd, "it's 100%a cache") } };
}
