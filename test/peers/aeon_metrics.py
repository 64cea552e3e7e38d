"""aeon's VUS-PR, whose window has another name."""

from aeon.benchmarking.metrics.anomaly_detection import range_pr_vus_score


def vus_pr(labels, scores, window):
    return range_pr_vus_score(labels, scores, max_buffer_size=window)
