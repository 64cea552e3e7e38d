"""aeon's volumes, whose window has another name."""

from aeon.benchmarking.metrics.anomaly_detection import range_pr_vus_score, range_roc_vus_score


def vus_pr(labels, scores, window):
    return range_pr_vus_score(labels, scores, max_buffer_size=window)


def vus_roc(labels, scores, window):
    return range_roc_vus_score(labels, scores, max_buffer_size=window)
