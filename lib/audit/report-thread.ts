// A thread's entry point: the whole audit, for a command that has other work to do meanwhile.
import { parentPort } from "node:worker_threads";
import { auditReport } from "./report.ts";

parentPort?.postMessage(await auditReport());
