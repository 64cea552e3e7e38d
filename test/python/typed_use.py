"""What mypy must accept and refuse of a user's code. In strict mode an unused `ignore` is an error."""

from pathlib import Path

import numpy as np
import pandas as pd
import podium_bench as podium

area: float = podium.get_metrics(np.zeros(3), pd.Series([0, 1, 0]), slidingWindow=10, pred=[0, 1, 1])["VUS-PR"]
cases: pd.DataFrame = podium.run("anomaly-demo", lambda train, test: test, family=["ecg"]).cases
podium.submit(Path("task.yaml"), Path("detector.py"), include=[Path("model")])
podium.score_anomalies([0, 1], [1, 2], convention="tsb")  # type: ignore[arg-type]
podium.rank("anomaly-demo", bord="full")  # type: ignore[call-arg]
