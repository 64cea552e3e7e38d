kind: events
metrics: [otd, rmse-e, rmse-dt, smape-dt]
limits: { seconds: 1800, memory: 8 GiB }
baselines:
  - program: last-mark
  - program: evil-reconstruction
  - program: evil-prior-reconstruction
