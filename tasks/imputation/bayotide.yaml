extends: _base.yaml
title: BayOTIDE protocol
description: Whole series in raw units, with 50% or 70% of the cells visible. Each figure is a mean over five masks, which are ours, since BayOTIDE's were drawn without a seed.
protocol:
  masks:
    - { name: observed50, pattern: point, rate: 0.4, unscored: 0.1 }
    - { name: observed70, pattern: point, rate: 0.2, unscored: 0.1 }
  repeats: 5
datasets:
  - format: bayotide
    name: GuangZhou
    path: imputation/guangzhou_forecast_r_0.2.npy
    url: https://raw.githubusercontent.com/xuangu-fang/BayOTIDE/d5411b97af1df0413ebbc36e4fa2087f1471fc2d/data/guangzhou/guangzhou_forecast_r_0.2.npy
    table: imputation/guangzhou.csv
  - format: array
    name: Solar
    path: imputation/solar_AL.txt.gz
    url: https://raw.githubusercontent.com/laiguokun/multivariate-time-series-data/master/solar-energy/solar_AL.txt.gz
# Only one cell in 32 is visible under all five masks, so generated series stand beside those cells.
objective:
  repeats: 1
  generated: { steps: 500, columns: 50 }
boards:
  - id: partial
    title: GuangZhou alone
    cases: [GuangZhou]
