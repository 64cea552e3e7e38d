import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import { encodeFrame, type Request, type Status } from "./frames.ts";
import type { Launch } from "./launch.ts";
import { type Received, ReplyReader } from "./replies.ts";

const MOST_PRINTED_BYTES = 16 * 2 ** 20;
const LONGEST_STATUS = 1000;
const KEPT_CHARACTERS = 4000;

export type FailureStatus = "error" | "invalid" | "timeout" | "memory";

/** Why a case failed. The message follows the program's name. */
export class Failure extends Error {
  readonly status: FailureStatus;
  /** The cause may lie outside the program, so the result must not be cached. */
  readonly transient: boolean;

  /** A package was absent or broken. */
  inImport?: true;

  constructor(status: FailureStatus, message: string, transient = status === "timeout" || status === "memory") {
    super(message);
    this.status = status;
    this.transient = transient;
  }
}

interface Waiter<Value> {
  resolve(value: Value): void;
  reject(failure: Failure): void;
}

/** One running host and its pipes: requests in, replies out, prints, and the control pipe. */
export class HostProcess {
  /** Set once it is stopped or has ended. */
  failure?: Failure;
  /** Settles when no process of it is left. */
  readonly closed: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly sandboxed: boolean;
  private waiters: Waiter<Received>[] = [];
  private answered = 0;
  private statusWaiter?: Waiter<Status>;
  private unfinishedStatus = "";
  private printed = "";
  private printedBytes = 0;

  constructor({ command: [command, ...args], env, settings, sandboxed, staged }: Launch) {
    this.sandboxed = sandboxed;
    this.child = spawn(command, args, { env, cwd: staged, stdio: ["pipe", "pipe", "pipe", "pipe"] });
    const { stdin, stdout, stderr, stdio } = this.child;
    const control = stdio[3] as Duplex;
    // A broken pipe means that the process has ended, which "close" reports with its cause.
    for (const pipe of [stdin, stdout, stderr, control]) pipe.on("error", () => {});
    control.write(`${JSON.stringify(settings)}\n`);
    control.setEncoding("utf8").on("data", (text: string) => this.onControl(text));
    const reader = new ReplyReader();
    stdout.on("data", (chunk: Buffer) => this.onReplies(reader, chunk));
    stderr.setEncoding("utf8").on("data", (text: string) => this.onPrint(text));
    this.child.on("error", (error) => this.stop(new Failure("error", `could not be started: ${error.message}`, true)));
    this.closed = new Promise((resolve) => {
      this.child.on("close", (code, signal) => {
        this.stop(this.causeOfEnd(code, signal));
        resolve();
      });
    });
  }

  get pid(): number {
    return this.child.pid as number;
  }

  /** Whether requests are still on their way, which the next case could then read. */
  get hasUnsent(): boolean {
    return this.child.stdin.writableLength > 0;
  }

  send(request: Request, arrays?: Uint8Array[]): void {
    const { stdin } = this.child;
    if (stdin.writableCorked === 0) {
      stdin.cork();
      process.nextTick(() => stdin.uncork());
    }
    for (const piece of encodeFrame(request, arrays)) stdin.write(piece);
  }

  nextReply(): Promise<Received> {
    return new Promise((resolve, reject) =>
      this.failure ? reject(this.failure) : this.waiters.push({ resolve, reject }),
    );
  }

  nextStatus(): Promise<Status> {
    return new Promise((resolve, reject) => {
      if (this.failure) reject(this.failure);
      else this.statusWaiter = { resolve, reject };
    });
  }

  /** The end of what was printed since the last time. */
  takePrinted(): string {
    const { printed } = this;
    this.printed = "";
    this.printedBytes = 0;
    return printed;
  }

  stop(failure: Failure): void {
    if (this.failure) return;
    this.failure = failure;
    // Outside the sandbox the host has to end its own children, so it gets a signal that it can handle.
    this.child.kill(this.sandboxed ? "SIGKILL" : "SIGTERM");
    // A daemon that outlives an unsandboxed host would hold the pipes open for ever.
    if (!this.sandboxed) for (const pipe of this.child.stdio) pipe?.destroy();
    for (const waiter of [...this.waiters.slice(this.answered), this.statusWaiter]) waiter?.reject(failure);
  }

  private onReplies(reader: ReplyReader, chunk: Buffer): void {
    if (this.failure) return;
    try {
      for (const reply of reader.read(chunk)) {
        if (this.answered === this.waiters.length) throw new Error("wrote to the pipe that carries its results");
        this.waiters[this.answered++].resolve(reply);
      }
      if (this.answered === this.waiters.length) [this.waiters, this.answered] = [[], 0];
    } catch (error) {
      this.stop(new Failure("invalid", (error as Error).message));
    }
  }

  /** `setup()` and declared packages run in the process that has this pipe, so it may hold anything. */
  private onControl(text: string): void {
    const lines = (this.unfinishedStatus + text).split("\n");
    this.unfinishedStatus = lines.pop() as string;
    try {
      if (this.unfinishedStatus.length > LONGEST_STATUS) throw new RangeError();
      for (const line of lines) this.onStatus({ ...JSON.parse(line) });
    } catch {
      this.stop(new Failure("invalid", "wrote to the pipe that controls its host"));
    }
  }

  private onStatus(status: Status): void {
    if (this.statusWaiter) this.statusWaiter.resolve(status);
    else this.stop(new Failure("error", "exited with status 0 instead of returning"));
    this.statusWaiter = undefined;
  }

  private onPrint(text: string): void {
    this.printed = (this.printed + text).slice(-KEPT_CHARACTERS);
    this.printedBytes += text.length;
    if (this.printedBytes > MOST_PRINTED_BYTES)
      this.stop(new Failure("error", "printed more than the limit of 16 MiB"));
  }

  private causeOfEnd(code: number | null, signal: NodeJS.Signals | null): Failure {
    if (/heap out of memory|Fatal JavaScript (invalid size|out of memory)/.test(this.printed))
      return new Failure("memory", "ran out of memory");
    // Hosts and bubblewrap pass a signal on as 128 plus its number.
    const number = signal ? constants.signals[signal] : (code ?? 0) - 128;
    // No crash ends this way, so it says nothing of the program and must not cost it a score.
    if (number === constants.signals.SIGKILL)
      return new Failure("memory", "was killed from outside, as a system does when it runs out of memory");
    if (number > 0) return new Failure("error", `was ended by signal ${number}`, true);
    return new Failure("error", `exited with status ${code} instead of returning`);
  }
}
