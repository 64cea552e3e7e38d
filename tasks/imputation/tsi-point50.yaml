extends: _tsi-bench.yaml
title: TSI-Bench, 50% of points
description: TSI-Bench's test windows, with each cell hidden at a chance of 50%, under its own masks.
protocol:
  masks: [{ pattern: point, rate: 0.5 }]
