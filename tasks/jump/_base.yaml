kind: jump
metrics: [rate-rmse, cross-entropy, hellinger-models]
limits: { seconds: 600, memory: 8 GiB }
baselines:
  - program: counting
  - program: matrix-logarithm
  - program: evil-reconstruction
