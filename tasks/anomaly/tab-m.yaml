extends: _base.yaml
title: TAB, multivariate
description: The multivariate collection of the TAB benchmark, under its protocol with a training length for each series.
protocol: { convention: tab, pool: test }
datasets:
  - format: tab
    path: anomaly/TAB.zip
    page: https://drive.google.com/file/d/1V5BAHWBKU8uih3hE1R7WdF6_crZlIbQT/view
    variates: multivariate
metrics: [vus-pr, vus-roc, r-auc-pr, r-auc-roc, affiliation-f]
aggregate: families
objective: { cases: 108 }
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
  - scores: { path: published/tab-m.csv }
    cite: TAB's result tables (family means)
    link: https://github.com/decisionintelligence/TAB/tree/e2b43d4f13c3/docs/results
    # The tables shorten some families' names, so these may not all match those in TAB's own list of series.
    unknown: skip
