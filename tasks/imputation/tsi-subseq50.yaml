extends: _tsi-bench.yaml
title: TSI-Bench, 50% in subsequences
description: TSI-Bench's test windows, with long runs hidden within columns, under its own masks.
protocol:
  masks: [{ pattern: subsequence, rate: 0.5 }]
