extends: _base.yaml
title: Anomaly demo
role: demo
description: Generated series that need no download. Each of four base signals meets each of ten anomaly types.
protocol: { convention: time-rcd }
datasets:
  - { format: generated, seed: 1 }
metrics: [vus-pr, affiliation-f, f1-t, f1]
aggregate: families
objective: { cases: 48 }
