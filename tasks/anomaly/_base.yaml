kind: anomaly
limits: { seconds: 1800, memory: 8 GiB }
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
