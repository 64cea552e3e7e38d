title: My jump process task
kind: jump
datasets:
  - path: DATA # a file, folder or zip of tables with the columns path, time and state, one process each
    format: table
    states: [closed, open, inactive] # by default the labels in the file, sorted
    holdout: 0.2 # the share of the paths that programs are scored on, and do not see
metrics: [hellinger-paths, transition-loss] # the first one ranks; neither needs a true matrix
baselines:
  - program: counting
  - program: matrix-logarithm
