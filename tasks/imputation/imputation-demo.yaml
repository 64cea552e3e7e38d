extends: _base.yaml
title: Imputation demo
role: demo
description: Generated windows that need no download. Each of three signals meets each of four masks.
protocol:
  masks:
    - { pattern: point, rate: 0.5 }
    - { pattern: subsequence, rate: 0.3, length: 24 }
    - { pattern: block, rate: 0.4, length: 12, width: 3 }
    - { pattern: gap, rate: 0.2 }
datasets:
  - { format: generated, seed: 1 }
objective: { repeats: 1 }
