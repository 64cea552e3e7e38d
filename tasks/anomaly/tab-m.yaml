extends: _base.yaml
title: TAB, multivariate
description: The multivariate collection of the TAB benchmark, under its protocol with a training length for each series.
protocol: { convention: tab, pool: test }
datasets:
  - format: tab
    path: anomaly/TAB.zip
    page: https://drive.google.com/file/d/1V5BAHWBKU8uih3hE1R7WdF6_crZlIbQT/view
    list:
      path: anomaly/lists/DETECT_META.csv
      also: [anomaly/tab-rebuilt/DETECT_META.csv]
      url: https://raw.githubusercontent.com/jianxinjin038-sketch/Evolve/e2b0d9d35956564cf55ba0f44697c90910d83dbe/dataset/anomaly_detect/DETECT_META.csv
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
boards:
  # Each has a VUS-PR in TAB's tables for at least nine in ten of the methods.
  - id: common
    title: Commonly reported families
    families:
      [
        ASD,
        CalIt2,
        CATSv2,
        Creditcard,
        Exathlon,
        GECCO,
        GHL,
        GutenTAG,
        LTDB,
        M_daphnet,
        M_genesis,
        M_SMD,
        MITDB,
        MSL,
        NYC,
        PSM,
        PUMP,
        SKAB,
        SMAP,
        SVDB,
        SWAN,
        SWAT,
        TODS,
      ]
