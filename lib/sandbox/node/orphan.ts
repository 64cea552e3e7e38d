import { Worker } from "node:worker_threads";

/** Ends this process once the pipe closes. It takes a thread, since the program may never hand this one back. */
export function endWith(pipe: number): void {
  const watcher = `
    const end = () => process.kill(process.pid, "SIGKILL");
    new (require("node:net").Socket)({ fd: ${pipe} }).on("error", end).on("end", end).resume();`;
  new Worker(watcher, { eval: true, execArgv: [] }).on("error", () => {}).unref();
}
