extends: _base.yaml
title: Jump processes, discrete flashing ratchet
description: >-
  The six-state flashing ratchet at four potentials, as in OpenFIM's data sets. Each has 33 batches of 300 noise-free
  paths on 100 even times, and a family's figure is the mean over its batches. Simulated from a seed.
datasets:
  - { format: ratchet, seed: 1, V: [0, 1, 2, 3], batches: 33, paths: 300 }
aggregate: families
# The prior alone has no rate above 1, one unit of time and one level of noise. No setting here is a ratchet.
objective:
  cases: 288
  settings:
    - { name: prior }
    - { name: clean, noise: 0 }
    - { name: noisy, noise: 0.1 }
    - { name: few-paths, paths: 30 }
    - { name: wide, rates: log-normal }
    - { name: fast, rates: log-normal, scale: 3, horizon: 3, noise: 0 }
    - { name: brief, rates: log-normal, horizon: 2, noise: 0 }
    - { name: reversible, rates: reversible, scale: 2, horizon: 4, noise: 0.003 }
baselines:
  - program: counting
  - program: matrix-logarithm
  - program: evil-reconstruction
  - scores: { path: published/jump-dfr.csv }
    cite: Computed from the mean matrix that OpenFIM's tutorial prints
    link: https://github.com/FIM4Science/OpenFIM/blob/cee2bb5/tutorial/03_mjp/mjp_dfr_casestudy.ipynb
    notes:
      - type: apart
        text: This is the error of the mean of 50 estimates, on OpenFIM's own paths. The board has the mean of each estimate's error.
