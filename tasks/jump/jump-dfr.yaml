extends: _base.yaml
title: Jump processes, discrete flashing ratchet
description: >-
  The six-state flashing ratchet at four potentials, as in OpenFIM's data sets. Each has 33 batches of 300 noise-free
  paths on 100 even times, and a family's figure is the mean over its batches. Simulated from a seed.
datasets:
  - { format: ratchet, seed: 1, V: [0, 1, 2, 3], batches: 33, paths: 300 }
aggregate: families
