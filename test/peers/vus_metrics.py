"""The vus package's metrics, which take the scores first."""

import numpy as np
from vus.metrics import get_metrics


def vus(labels, scores, window):
    return get_metrics(scores, labels, "vus", slidingWindow=window)


def auc(labels, scores):
    return get_metrics(scores, labels, "auc")


def r_auc(labels, scores):
    """At TAB's width, the median event length."""
    edges = np.flatnonzero(np.diff(labels, prepend=0, append=0))
    return get_metrics(scores, labels, "range_auc", slidingWindow=int(np.median(edges[1::2] - edges[::2])))
