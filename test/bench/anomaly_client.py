"""Times `podium_bench`: its first call, and every metric of each convention on longer and longer series."""

import json
import time
from functools import partial

import numpy as np
import podium_bench as podium


def median_ms(work, runs):
    """After as many runs again to warm up."""
    times = []
    for _ in range(2 * runs):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return float(np.median(times[runs:]))


def vus(labels, scores, window):
    return podium.score_anomalies(labels, scores, convention="tsb-ad", window=window, metrics=["vus-pr", "vus-roc"])


def series(steps):
    random = np.random.default_rng(steps)
    labels = (np.arange(steps) % 10_000 // 100 == 50).astype(int)
    return labels, random.random(steps) + random.random(steps) + 0.5 * labels


def main():
    labels, scores = series(100_000)
    began = time.perf_counter()
    podium.get_metrics(scores, labels)
    report = {"firstMs": 1000 * (time.perf_counter() - began)}
    for convention in ("tsb-ad", "time-rcd", "tab"):
        score = partial(podium.score_anomalies, convention=convention, window=100)
        sizes = [(10**4, 51), (10**5, 31), (10**6, 7), (10**7, 3)]
        report[convention] = [median_ms(partial(score, *series(steps)), runs) for steps, runs in sizes]
    print(json.dumps(report))


if __name__ == "__main__":
    main()
