title: My kind of problem
kind: { file: FILE, function: forecast }
protocol: { horizon: 24 } # handed to split as it is
datasets:
  - { format: table, path: DATA, values: [load] } # a file is a case
metrics: # the first one ranks
  - { id: mase, file: FILE, better: lower, range: [0, .inf] }
baselines:
  - { program: PROGRAM, name: starter } # a search begins with the first
