// A thread's entry point: it builds one task at a time.
import { workerData } from "piscina";
import { plainMessage } from "../../system/errors.ts";
import { type TaskFiles, taskBuilder } from "./task-files.ts";

const build = taskBuilder(workerData.folders, workerData.look);

/** An error loses its class between threads, so bad input comes back as its message. */
export default function buildTask(task: string): TaskFiles | string {
  try {
    const built = build(task);
    const encoder = new TextEncoder();
    // As bytes, the files are no work for the garbage collector.
    return { ...built, files: built.files.map(([path, text]) => [path, encoder.encode(text as string)]) };
  } catch (error) {
    const message = plainMessage(error);
    if (message === undefined) throw error;
    return message;
  }
}
