"""Times TSB-AD's own metric code on the series given as JSON, and returns its values too."""

import json
import sys
import time
import warnings

import numpy as np
from TSB_AD.evaluation.basic_metrics import generate_curve
from TSB_AD.evaluation.metrics import get_metrics

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
labels, scores = np.array(job["labels"]), np.array(job["scores"], dtype=float)

began = time.perf_counter()
generate_curve(labels, scores, job["window"])
vus_ms = 1000 * (time.perf_counter() - began)

began = time.perf_counter()
metrics = get_metrics(scores, labels, slidingWindow=job["window"])
print(json.dumps({"vusMs": vus_ms, "nineMs": 1000 * (time.perf_counter() - began), "metrics": metrics}))
