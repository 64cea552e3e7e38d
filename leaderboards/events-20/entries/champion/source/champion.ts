// Forecast the whole future at once, then hand it out one event at a time. Model-written.
//
// Predicting the likeliest next event over and over gives one mark for ever, and a history that fills with the
// program's own guesses. So this program finds where its own guesses begin, and plans from the real events alone:
//   marks  A regression on the pool gives each mark's expected count so far. Each step goes to the mark that is owed
//          most, as seats go to parties under D'Hondt's rule.
//   gaps   A second regression gives the mean gap at each lead. It is scaled by the factor that, on the pool, best
//          trades the errors of single gaps against the drift of the running time.
// Both are fitted to the pool that the call brings. The answer depends on the arguments alone.
import { Matrix, solve } from "ml-matrix";

/** How many events are planned. After the last, the plan starts again from what it has made. */
const LEADS = 24;
/** A history is summed up at three speeds of forgetting. */
const MARK_MEMORIES = [0.6, 0.9, 1];
const GAP_MEMORIES = [0.4, 0.8, 0.96];
/** How many events the pool's shares of marks count for. */
const PRIOR = 12;
const EXAMPLES = 4000;
const DRIFT_WEIGHT = 4;
/** Events further apart than this never match in OTD. */
const REACH = 8;

type Vector = number[];
type Sequence = { times: Vector; marks: Vector; length: number };
/** A sequence of which the first `known` events are seen. */
type Cut = { sequence: Sequence; known: number };

const list = <Item>(length: number, item: (at: number) => Item) => Array.from({ length }, (_, at) => item(at));
const filled = (length: number, value = 0): Vector => new Array(length).fill(value);

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function add(to: Vector, values: Vector, weight: number): Vector {
  for (let i = 0; i < values.length; i++) to[i] += weight * values[i];
  return to;
}

function normalised(values: Vector): Vector {
  return add(filled(values.length), values, 1 / values.reduce((a, b) => a + b));
}

function ridge(gram: Vector[], right: Vector): Vector {
  return solve(Matrix.eye(right.length).add(gram), Matrix.columnVector(right)).to1DArray();
}

/** Places to practise on, spread evenly over the pool. */
function cutsOf(pool: Sequence[]): Cut[] {
  const all = pool.flatMap((sequence) => list(sequence.length - 1, (at) => ({ sequence, known: at + 1 })));
  const count = Math.min(all.length, EXAMPLES);
  return list(count, (at) => all[Math.floor((at * all.length) / count)]);
}

/** Returns the mark to come next, given that only the first `known` events of a sequence are real. */
function fitMarks(pool: Sequence[], cuts: Cut[], numMarks: number): (cut: Cut) => number {
  const counts = filled(numMarks, 0.1);
  for (const { marks, length } of pool) for (let i = 0; i < length; i++) counts[marks[i]]++;
  const overall = normalised(counts);
  const prior = (events: number) => add(filled(numMarks), overall, events);
  // following[lead][mark]: the shares of the marks from the next event up to that lead.
  const following: Vector[][] = [];
  for (let lead = 0; lead < LEADS; lead++) {
    const rows = list(numMarks, () => prior(PRIOR));
    for (const { marks, length } of pool) for (let i = 1; i + lead < length; i++) rows[marks[i - 1]][marks[i + lead]]++;
    following.push(rows.map((row, mark) => normalised(add(normalised(row), following[lead - 1]?.[mark] ?? [], lead))));
  }
  // Guesses at the future's shares: the pool's, the history's own, and what tends to follow those.
  const guessesAt = ({ sequence: { marks }, known }: Cut) => {
    const own = MARK_MEMORIES.map((memory) => {
      const shares = prior(PRIOR * memory ** 3);
      for (let i = known - 1, weight = 1; i >= 0 && weight > 1e-3; i--, weight *= memory) shares[marks[i]] += weight;
      return normalised(shares);
    });
    const kindred = filled(numMarks);
    for (let mark = 0; mark < numMarks; mark++) add(kindred, following[LEADS - 1][mark], own[own.length - 1][mark]);
    const fixed = [overall, kindred, ...own];
    return (lead: number) => [following[lead][marks[known - 1]], ...fixed];
  };
  const examples = cuts.map((cut) => ({ cut, guesses: guessesAt(cut), came: filled(numMarks) }));
  const size = 3 + MARK_MEMORIES.length;
  const weights = list(LEADS, (lead) => {
    const gram = list(size, () => filled(size));
    // With few examples, the first guess stands.
    const right = filled(size).fill(lead + 1, 0, 1);
    for (const { cut, guesses, came } of examples) {
      if (cut.known + lead >= cut.sequence.length) continue;
      came[cut.sequence.marks[cut.known + lead]]++;
      const x = guesses(lead);
      for (let i = 0; i < size; i++) {
        right[i] += dot(x[i], came);
        for (let j = 0; j <= i; j++) gram[j][i] = gram[i][j] += dot(x[i], x[j]);
      }
    }
    return ridge(gram, right);
  });
  return (cut) => {
    const { marks, length } = cut.sequence;
    const lead = length - cut.known;
    const guesses = guessesAt(cut)(lead);
    const due = guesses.reduce((sum, guess, i) => add(sum, guess, weights[lead][i]), filled(numMarks));
    const seats = filled(numMarks, 1);
    for (let i = cut.known; i < length; i++) seats[marks[i]]++;
    return due.reduce((best, count, mark) => (count / seats[mark] > due[best] / seats[best] ? mark : best), 0);
  };
}

/** Returns, for a sequence, the gap that is planned `lead` events after its first `known`. */
function fitGaps(pool: Sequence[], cuts: Cut[], numMarks: number) {
  const [spans, counts] = [filled(numMarks), filled(numMarks)];
  for (const { times, marks, length } of pool) {
    for (let i = 1; i < length; i++) {
      spans[marks[i - 1]] += times[i] - times[i - 1];
      counts[marks[i - 1]]++;
    }
  }
  const unit = spans.reduce((a, b) => a + b) / counts.reduce((a, b) => a + b) || 1;
  const afterMark = spans.map((span, mark) => Math.log((span / unit + 20) / (counts[mark] + 20)));
  const log = (gap: number) => Math.log(gap + 0.02);
  // After each event: its mark's usual gap, the history's length, and the arithmetic and geometric means of its gaps.
  const featuresOf = ({ times, marks, length }: Sequence) => {
    const [sums, logs, totals] = [0.5, 0, 0.5].map((start) => filled(GAP_MEMORIES.length, start));
    return list(length, (i) => {
      const x = [1, afterMark[marks[i]], Math.log((i + 1) / LEADS)];
      const gap = i > 0 ? (times[i] - times[i - 1]) / unit : 1;
      const logGap = log(gap);
      for (let j = 0; j < GAP_MEMORIES.length; j++) {
        sums[j] = sums[j] * GAP_MEMORIES[j] + gap;
        logs[j] = logs[j] * GAP_MEMORIES[j] + logGap;
        totals[j] = totals[j] * GAP_MEMORIES[j] + 1;
        x.push(log(sums[j] / totals[j]), logs[j] / totals[j]);
      }
      return x;
    });
  };
  const features = new Map(pool.map((sequence) => [sequence, featuresOf(sequence)]));
  const examples = cuts.map(({ sequence, known }) => ({
    x: (features.get(sequence) as Vector[])[known - 1],
    ahead: sequence.times.slice(known - 1, Math.min(sequence.length, known + LEADS)),
    planned: sequence.times[known - 1],
  }));
  const size = 3 + 2 * GAP_MEMORIES.length;
  const atLead = list(LEADS, (lead) => {
    const usable = examples.filter(({ ahead }) => ahead.length > lead + 1);
    const gram = list(size, (i) => usable.reduce((row, { x }) => add(row, x, x[i]), filled(size)));
    // Fisher scoring for a gamma regression with a log link.
    const weights = filled(size);
    const mean = (x: Vector) => unit * Math.exp(dot(weights, x));
    for (let round = 0; round < 5; round++) {
      const slope = add(filled(size), weights, -1);
      for (const { x, ahead } of usable) add(slope, x, Math.min(20, (ahead[lead + 1] - ahead[lead]) / mean(x)) - 1);
      add(weights, ridge(gram, slope), round === 0 ? 0.7 : 1);
    }
    const trials = usable.map(({ x, ahead, planned }) => ({
      mean: mean(x),
      gap: ahead[lead + 1] - ahead[lead],
      left: ahead[lead + 1] - planned,
    }));
    const factor = bestFactor(trials);
    for (const example of usable) example.planned += factor * mean(example.x);
    return (x: Vector) => factor * mean(x);
  });
  return (sequence: Sequence) => {
    const x = featuresOf(sequence);
    return (known: number, lead: number) => atLead[lead](x[known - 1]);
  };
}

/** The multiple of the mean gap with the least log sMAPE + log RMSE + drift. */
function bestFactor(trials: { mean: number; gap: number; left: number }[]): number {
  let [best, least] = [1, Infinity];
  for (let factor = 0.01; factor < 3; factor *= factor < 0.4 ? 1.4 : 1.06) {
    let [relative, squared, drift] = [0, 0, 0];
    for (const { mean, gap, left } of trials) {
      const guess = factor * mean;
      relative += Math.abs(guess - gap) / (guess + gap);
      squared += (guess - gap) ** 2;
      drift += Math.min(REACH, Math.abs(left - guess));
    }
    const loss = Math.log(relative) + Math.log(squared) / 2 + (DRIFT_WEIGHT * drift) / trials.length;
    if (loss < least) [best, least] = [factor, loss];
  }
  return best;
}

function fit(pool: Sequence[], numMarks: number): (sequence: Sequence) => [time: number, mark: number] {
  const cuts = cutsOf(pool);
  const [nextMark, gapsOf] = [fitMarks(pool, cuts, numMarks), fitGaps(pool, cuts, numMarks)];
  return (sequence) => {
    const { times, length } = sequence;
    const gap = gapsOf(sequence);
    // Events that came exactly when the plan said are the program's own, and tell it nothing.
    const asPlanned = (known: number, i = known): boolean =>
      i === length ||
      (Math.abs(times[i] - times[i - 1] - gap(known, i - known)) < 1e-11 * times[i] && asPlanned(known, i + 1));
    let known = Math.max(1, length - LEADS + 1);
    while (!asPlanned(known)) known++;
    return [times[length - 1] + gap(known, length - known), nextMark({ sequence, known })];
  };
}

// Every call of a case gets the same pool, so it is fitted once.
const fitted = new WeakMap<Vector[], ReturnType<typeof fit>>();

export function predictNextEvents(
  targetTimes: Vector[],
  targetMarks: Vector[],
  targetLengths: Vector,
  contextTimes: Vector[],
  contextMarks: Vector[],
  contextLengths: Vector,
  numMarks: number,
): [Vector, Vector] {
  const sequences = (times: Vector[], marks: Vector[], lengths: Vector) =>
    lengths.map((length, i) => ({ times: times[i], marks: marks[i], length }));
  const predict = fitted.get(contextTimes) ?? fit(sequences(contextTimes, contextMarks, contextLengths), numMarks);
  fitted.set(contextTimes, predict);
  const events = sequences(targetTimes, targetMarks, targetLengths).map(predict);
  return [events.map(([time]) => time), events.map(([, mark]) => mark)];
}
