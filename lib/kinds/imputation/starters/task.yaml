title: My imputation task
kind: imputation
protocol:
  masks:
    - { pattern: point, rate: 0.3 } # or subsequence, block or gap
  seed: 0
datasets:
  - path: DATA # a file, folder or zip of CSV, Parquet, Arrow or .xlsx files, one series each
    format: table
    time: time # numbers or dates; every other column is imputed
    train: 0.5 # the first rows give the units and the validation cases
    window: 48 # steps in one call
metrics: [mae, rmse, mre] # the first one ranks
aggregate: skill
reference: linear
baselines:
  - program: linear
  - program: locf
  - program: window-mean
