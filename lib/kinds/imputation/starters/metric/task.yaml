extends: imputation-demo
title: My metric
metrics: # the first one ranks
  - { id: ID, file: FILE, better: lower, range: [0, .inf] }
  - mae
