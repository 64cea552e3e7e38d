title: My anomaly task
kind: anomaly
protocol:
  convention: exact # or tsb-ad, time-rcd or tab, to reproduce that benchmark's code with its quirks
datasets:
  - path: DATA # a file, folder or zip of CSV, Parquet, Arrow or .xlsx files, one series each
    format: table
    label: label
    values: [value]
    train: 500 # steps, or a share such as 0.3
metrics: [vus-pr, affiliation-f, f1] # the first one ranks
aggregate: cases
baselines:
  - program: random
  - program: z-score
