title: My events task
kind: events
protocol:
  horizon: 10 # the last events of each sequence, or "next" with the metrics accuracy, rmse and smape
datasets:
  - name: mine
    format: file # or splits, with a train and a test file
    path: DATA/events.csv # sequence, time and mark; or EasyTPP's JSON or pickle
    marks: 3 # or their names, as in [view, cart, buy]
    test: 0.2 # the share of the sequences that is forecast
metrics: [otd, rmse-e, rmse-dt, smape-dt] # the first one ranks
aggregate: cases # skill, with a reference, where datasets differ in their unit of time
baselines:
  - program: last-mark
