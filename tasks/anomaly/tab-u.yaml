extends: _base.yaml
title: TAB, univariate
description: The univariate collection of the TAB benchmark, under its protocol with a training length for each series.
protocol: { convention: tab, pool: test }
datasets:
  - format: tab
    path: anomaly/TAB.zip
    page: https://drive.google.com/file/d/1V5BAHWBKU8uih3hE1R7WdF6_crZlIbQT/view
    list:
      path: anomaly/lists/DETECT_META.csv
      also: [anomaly/tab-rebuilt/DETECT_META.csv]
      url: https://raw.githubusercontent.com/jianxinjin038-sketch/Evolve/e2b0d9d35956564cf55ba0f44697c90910d83dbe/dataset/anomaly_detect/DETECT_META.csv
    variates: univariate
metrics: [vus-pr, vus-roc, r-auc-pr, r-auc-roc, affiliation-f]
aggregate: families
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
  - scores: { path: published/tab-u.csv }
    cite: TAB's result tables (family means)
    link: https://github.com/decisionintelligence/TAB/tree/e2b43d4f13c3/docs/results
    notes:
      - metrics: [vus-pr]
        text: >-
          TAB's univariate table often has a VUS-PR far above its R-AUC-PR, though the two nearly agree in its multivariate
          table and in runs of its formulas. It may not compare with a run; R-AUC-PR is the safer comparison.
boards:
  # TAB's tables have no figures for IOPS and NAB.
  - id: published
    title: Published families
    families:
      [Daphnet, ECG, GAIA, Genesis, GHL, KDD21, MGAB, NASA-MSL-new, NASA-SMAP-new, OPPORTUNITY, SMD, SVDB, YAHOO]
