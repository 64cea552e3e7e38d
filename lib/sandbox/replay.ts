// An answer may depend on its call's arguments and on the seed, and on nothing else. To check that, a fresh copy of the
// program gets a case's calls again, last to first.
import type { Arrays } from "../data/arrays.ts";
import { type Argument, type Call, InvalidOutput } from "../kinds/contract.ts";
import type { Failed, Host } from "./host.ts";

type Answers = Awaited<ReturnType<Call>>[];

/** The calls after this many bytes of arguments are not replayed. */
const MOST_BYTES = 2 ** 29;
/** Room for a cached fit that rounds otherwise than a fresh one. */
const TOLERANCE = 1e-9;
const STATEFUL =
  "gave other answers on {case} when its calls came in another order. An answer may depend only on its call's arguments and the seed, so keep nothing from earlier calls but a fit to the context pool";

export const RANDOM = "is not deterministic: two runs with the same seed differ";
export const UNSEEDED =
  "The seed sets the generators of Python, NumPy and PyTorch. Look for another, such as Numba's, for the clock, and for sums across threads or on a GPU";

/** One case's calls and answers. */
export class Recording {
  private readonly drive: (call: Call) => Promise<Arrays>;
  private readonly keep: boolean;
  private readonly calls: Argument[][] = [];
  private readonly answers: ReturnType<Call>[] = [];
  private count = 0;

  /** `drive` makes a case's calls and returns its prediction. Without `keep` the calls are only counted. */
  constructor(drive: (call: Call) => Promise<Arrays>, keep: boolean) {
    this.drive = drive;
    this.keep = keep;
  }

  predict(call: Call): Promise<Arrays> {
    let bytes = 0;
    return this.drive((...args) => {
      const answer = call(...args);
      this.count++;
      if (!this.keep) return answer;
      if (bytes <= MOST_BYTES) this.calls.push(args);
      for (const arg of args) if (typeof arg !== "number" && !arg.keep) bytes += arg.data.byteLength;
      this.answers.push(answer);
      return answer;
    });
  }

  /** `stateful` is undefined where the calls were not kept, or a replay was cut short from outside. */
  async replay(
    host: Pick<Host, "runCase">,
    seed: number,
    seconds: number,
  ): Promise<{ stateful?: boolean; failure?: Failed }> {
    if (this.count < 2) return { stateful: false };
    if (!this.keep) return {};
    const forwards = [...this.calls.keys()];
    let failure: Failed | undefined;
    const predictIn = async (order: number[], reseed: boolean) => {
      const answers: Answers = [];
      const send = (call: Call) => Promise.all(order.map(async (at) => (answers[at] = await call(...this.calls[at]))));
      const outcome = await host.runCase(seed, 2 * seconds, send, reseed);
      if (outcome.status === "ok") return this.predictionFrom(answers);
      if (outcome.transient) failure = outcome;
    };
    if (agree(await this.predictionFrom([]), await predictIn(forwards.toReversed(), false))) return { stateful: false };
    // A random program draws other numbers in another order, so both orders run with every generator reseeded before
    // each call. The first call is sent twice, because it may also fill a cache or make a generator.
    const reseeded = async (order: number[]) => (failure ? undefined : predictIn([order[0], ...order], true));
    const inOrder = await reseeded(forwards);
    if (agree(inOrder, await reseeded(forwards.toReversed()))) return { stateful: false };
    const message =
      !inOrder || agree(inOrder, await reseeded(forwards)) ? STATEFUL : `${RANDOM} on {case}. ${UNSEEDED}`;
    return failure ? { failure } : { stateful: true, failure: { status: "invalid", message, transient: true } };
  }

  /** Predictions are compared rather than answers, since an answer may hold anything where it is not read. */
  private predictionFrom(answers: Answers): Promise<Arrays | undefined> {
    let count = 0;
    const next = async (at: number) => answers[at] ?? this.answers[at];
    return this.drive(() => next(count++)).catch((error) => {
      if (!(error instanceof InvalidOutput)) throw error;
      return undefined;
    });
  }
}

export function agree(first?: Arrays, second?: Arrays): boolean {
  if (!first || !second) return false;
  return Object.entries(first).every(([name, { data }]) =>
    data.every((value: number, at: number) => {
      const other = second[name].data[at];
      return Object.is(value, other) || Math.abs(value - other) <= TOLERANCE * Math.abs(value);
    }),
  );
}
