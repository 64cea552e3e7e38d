"""Prints vectors/statistics.jsonl: SciPy's values for the statistics of the leaderboards."""

import json

import numpy as np
import scipy
from scipy import stats

rng = np.random.default_rng(1)


def emit(test: str, **fields: object) -> None:
    print(json.dumps({"test": test, "scipy": scipy.__version__, **fields}, default=np.ndarray.tolist))


def interval(samples: tuple[np.ndarray, ...], statistic: object, paired: bool = False) -> list[float]:
    result = stats.bootstrap(samples, statistic, n_resamples=100_000, paired=paired, method="percentile", rng=rng)
    return [float(end) for end in result.confidence_interval]


# Few digits give ties and zeros; the sizes lie on both sides of SciPy's limits for an exact test.
for size, digits, shift in [(n, d, s) for n in (2, 6, 13, 14, 50, 51, 200) for d, s in ((6, 0.3), (1, 0.2))] + [
    (300, 3, 1)
]:
    differences = rng.normal(shift, 1 if digits > 1 else 0.3, size).round(digits)
    emit("wilcoxon", differences=differences, p=float(stats.wilcoxon(differences).pvalue))

for methods, contests, digits in ((3, 2, 4), (3, 12, 0), (5, 30, 1), (12, 40, 3), (65, 13, 1)):
    figures = (rng.normal(size=(methods, contests)) + np.linspace(0, 1.5, methods)[:, None]).round(digits)
    statistic, p = stats.friedmanchisquare(*figures)
    q = stats.studentized_range.ppf(0.95, methods, np.inf) / np.sqrt(2)
    emit(
        "friedman",
        figures=figures,
        meanRanks=stats.rankdata(figures, axis=0).mean(axis=1),
        statistic=float(statistic),
        p=float(p),
        criticalDifference=float(q * np.sqrt(methods * (methods + 1) / (6 * contests))),
    )

# Two methods on 60 cases: a family of 50 and a very different one of 10.
first = np.r_[rng.beta(8, 2, 50), rng.beta(1, 2, 10)].round(3)
second = (first * 0.9 + rng.normal(0, 0.03, 60)).clip(0, 1).round(3)
sums, weights = rng.gamma(2, 20, 32).round(3), rng.integers(5, 30, 32).astype(float)
emit(
    "bootstrap",
    first=first,
    second=second,
    cases=interval((first,), np.mean),
    difference=interval((second - first,), np.mean),
    families=interval((first[:50], first[50:]), lambda a, b, axis: (a.mean(axis) + b.mean(axis)) / 2),
    p=float(stats.wilcoxon(second - first).pvalue),
    sums=sums,
    weights=weights,
    pooled=interval((sums, weights), lambda s, w, axis: np.sqrt(s.sum(axis) / w.sum(axis)), paired=True),
)
