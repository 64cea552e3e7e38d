// The process behind the Python package. It answers one request at a time, until Python closes the pipe or ends.
import { Worker } from "node:worker_threads";
import { InputError, plainMessage } from "../system/errors.ts";
import { METRICS } from "./metrics.ts";
import { receive, send } from "./wire.ts";

/** A task's request also has Python's current folder and environment, which may change between two calls. */
type Request = { name: string; input: never; cwd: string; env: Record<string, string> };

// Standard output carries the replies. Whatever prints, or only asks whether it is a terminal, gets standard error.
Object.defineProperty(process, "stdout", { get: () => process.stderr });

/** A long computation never looks at the pipe, so another thread notices when Python is gone. */
const WATCH_PARENT = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, "SIGKILL"), 200)`;
new Worker(WATCH_PARENT, { eval: true, execArgv: [], stdout: true, stderr: true }).on("error", () => {}).unref();
// If Python ended before that line, nobody reads this greeting, and sending it ends this process.
send({});

async function runTask({ name, input, cwd, env }: Request): Promise<unknown> {
  process.chdir(cwd);
  for (const key of Object.keys(process.env)) if (!Object.hasOwn(env, key)) delete process.env[key];
  Object.assign(process.env, env);
  return (await import("./tasks.ts")).TASKS[name](input);
}

for (;;) {
  const request = receive<Request>(({ name }) => name in METRICS);
  try {
    send({ result: request.name in METRICS ? METRICS[request.name](request.input) : await runTask(request) });
  } catch (error) {
    const message = plainMessage(error);
    const cause = error instanceof InputError ? "input" : message === undefined ? "bug" : "system";
    send({ error: message ?? (error as Error).stack ?? String(error), cause });
  }
}
