extends: _cdiff.yaml
title: Event sequences, next event
description: Predict every event of each test sequence of five datasets from the true events before it.
protocol: { horizon: next }
metrics: [accuracy, rmse, smape]
baselines:
  - program: last-mark
  - program: evil-reconstruction
  - program: evil-prior-reconstruction
  - scores: { path: published/events-next.csv }
    cite: OpenFIM's notes on reproducing FIM-PP
    link: https://github.com/FIM4Science/OpenFIM/blob/7359410/scripts/hawkes/REPRODUCE_FIM_PP.md
    notes:
      - families: [taxi]
        text: Scored on EasyTPP's release, whose Taxi has the same counts and lengths. Some figures differ from the paper's in the second decimal.
      - type: apart
        families: [taobao]
        text: It was scored on EasyTPP's Taobao, which has other sequences.
