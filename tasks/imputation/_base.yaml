kind: imputation
metrics: [mae, mse, rmse, mre]
aggregate: skill
reference: linear
limits: { seconds: 1800, memory: 8 GiB }
baselines:
  - program: linear
  - program: locf
  - program: window-mean
  - program: evil-motif-reconstruction
