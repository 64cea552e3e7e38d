// One name, several formulas: what each convention does for a group of metrics.

const BEST_OF_EVEN =
  "The best of 100 thresholds evenly spaced in score, found with the labels. One outlying score wastes most of them.";
const TEN_RATIOS = "No search: the mean over ten thresholds, which flag from 0.1% to 25% of the scores.";
const AS_TSB_AD =
  "The formula of tsb-ad, except that a series with several channels gets no buffer, and one with a single class scores 0.";

const EVERY = "The best over every distinct score as the threshold, found with the labels.";
const EVERY_BUFFERED = "The formula of tsb-ad over every threshold, not 250, and with buffers that abut merged.";

const GROUPS: [ids: RegExp, differences: Record<string, string>][] = [
  [
    /^vus-pr$/,
    {
      "tsb-ad":
        "Buffer widths run from 0 to the series' autocorrelation window. Buffer that is not predicted costs nothing, and the precision-recall area is a sum of steps.",
      "time-rcd": AS_TSB_AD,
      exact: EVERY_BUFFERED,
      tab: "Buffer widths run from 0 to twice the median event length. Buffer that is not predicted counts as missed, and the precision-recall area is a sum of trapezoids from precision 1, which rewards constant scores.",
    },
  ],
  [
    /^vus-roc$/,
    {
      "tsb-ad":
        "Buffer widths run from 0 to the series' autocorrelation window. Buffer that is not predicted costs nothing.",
      "time-rcd": AS_TSB_AD,
      exact: EVERY_BUFFERED,
      tab: "Buffer widths run from 0 to twice the median event length. Buffer that is not predicted counts as missed.",
    },
  ],
  [
    /^(f1|precision|recall)$/,
    {
      "tsb-ad": `${EVERY} Its denominator has 1e-5 added.`,
      "time-rcd":
        "At the best F1 of 1500 quantiles of the scores, found with the labels. Predicting every step is skipped.",
      tab: TEN_RATIOS,
      exact: EVERY,
    },
  ],
  [
    /^pa-/,
    {
      "tsb-ad": `${BEST_OF_EVEN} The first step is never adjusted.`,
      "time-rcd":
        "At the best PA-F1 of the quantiles from 70% to 99%, so anomalies rarer than 1% cannot be isolated. The first step is never adjusted.",
      tab: TEN_RATIOS,
      exact: EVERY,
    },
  ],
  [/^range-f1$/, { "tsb-ad": `${BEST_OF_EVEN} Predicting every step scores 0.`, tab: TEN_RATIOS, exact: EVERY }],
  [/^event-f1$/, { "tsb-ad": `${BEST_OF_EVEN} No event is found at the last step.`, exact: EVERY }],
  [
    /^f1-t$/,
    {
      "time-rcd":
        "At the best of 1500 quantiles, in single precision. After the last event only the first false alarm counts.",
      exact: EVERY,
    },
  ],
  [
    /^affiliation-/,
    {
      "tsb-ad": `${BEST_OF_EVEN} Constant scores leave it undefined.`,
      "time-rcd":
        "At the best Affiliation-F of 1500 quantiles of the scores, found with the labels. An undefined F counts as 0.",
      tab: `${TEN_RATIOS} A threshold that leaves it undefined drops out of the mean.`,
      exact: EVERY,
    },
  ],
];

export function differencesOf(id: string, conventions: string[]): Record<string, string> | undefined {
  const differences = GROUPS.find(([ids]) => ids.test(id))?.[1];
  return differences && Object.fromEntries(conventions.map((name) => [name, differences[name]]));
}
