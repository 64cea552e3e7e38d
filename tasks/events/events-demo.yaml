extends: _base.yaml
title: Events demo
role: demo
description: Hawkes processes of four families, which need no download. The last 10 events of each sequence are forecast.
protocol: { horizon: 10 }
datasets:
  - { format: generated, seed: 1, repeats: 2 }
aggregate: families
baselines:
  - program: last-mark
