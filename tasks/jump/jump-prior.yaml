extends: _base.yaml
title: Jump processes, synthetic prior
description: >-
  450 processes of 2 to 6 states from FIM-MJP's synthetic prior (Berghaus et al. 2024), each seen through 300 paths
  on a regular or irregular grid, with 1% of the labels wrong. Simulated from a seed.
datasets:
  - { format: prior, seed: 1, processes: 450, noise: 0.01 }
aggregate: cases
