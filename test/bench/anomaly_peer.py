"""Times TSB-AD's own metric code on the series given as JSON, and then `podium_bench` on the same arrays."""

import json
import sys
import time
import warnings

import numpy as np
import podium_bench as podium
from anomaly_client import median_ms, vus
from TSB_AD.evaluation.basic_metrics import generate_curve
from TSB_AD.evaluation.metrics import get_metrics

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
labels, scores, window = np.array(job["labels"]), np.array(job["scores"], dtype=float), job["window"]

began = time.perf_counter()
*_, roc, pr = generate_curve(labels, scores, window)
report = {"vusMs": 1000 * (time.perf_counter() - began), "metrics": {"VUS-ROC": roc, "VUS-PR": pr}}
report["clientVusMs"] = median_ms(lambda: vus(labels, scores, window), 101)

if job["nine"]:
    began = time.perf_counter()
    report["metrics"] = get_metrics(scores, labels, slidingWindow=window)
    report["nineMs"] = 1000 * (time.perf_counter() - began)
    report["clientNineMs"] = median_ms(lambda: podium.get_metrics(scores, labels, slidingWindow=window), 51)

print(json.dumps({**report, "clientMetrics": podium.get_metrics(scores, labels, slidingWindow=window)}))
