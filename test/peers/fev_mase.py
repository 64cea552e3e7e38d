"""Prints fev's MASE of the last value repeated, for each column of ETTh1, through fev's own task and windows."""

import json
import sys
import tempfile

import fev
import pandas as pd

frame = pd.read_csv(sys.argv[1], parse_dates=["date"])
figures = {}
with tempfile.TemporaryDirectory() as folder:
    for name in frame.columns[1:]:
        path = f"{folder}/{name}.parquet"
        row = {"id": name, "timestamp": frame["date"].to_numpy(), "target": frame[name].to_numpy()}
        pd.DataFrame([row]).to_parquet(path)
        task = fev.Task(dataset_path=path, horizon=24, seasonality=24, eval_metric="MASE")
        predictions = [
            [{"predictions": [past["target"][-1]] * 24} for past in window.get_input_data()[0]]
            for window in task.iter_windows()
        ]
        figures[name] = task.evaluation_summary(predictions, model_name="naive")["test_error"]
print(json.dumps(figures))
