extends: _cdiff.yaml
title: Event sequences, next event
description: Predict every event of each test sequence of five datasets from the true events before it.
protocol: { horizon: next }
metrics: [accuracy, rmse, smape]
