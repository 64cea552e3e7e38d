extends: anomaly-demo
title: My metric
metrics: # the first one ranks
  - { id: ID, file: FILE, better: higher, range: [0, 1] }
  - vus-pr
