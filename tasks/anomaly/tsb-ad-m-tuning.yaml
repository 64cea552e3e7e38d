extends: _base.yaml
title: TSB-AD, multivariate, tuning list
role: tuning
description: >-
  The series that TSB-AD sets aside for choosing settings. Time-RCD's test set includes some of them,
  so a program that was tuned here is not clean on time-rcd-m.
protocol: { convention: tsb-ad }
datasets:
  - format: tsb-ad
    path: anomaly/TSB-AD-M.zip
    url: https://www.thedatum.org/datasets/TSB-AD-M.zip
    only:
      path: anomaly/lists/TSB-AD-M-Tuning.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/Datasets/File_List/TSB-AD-M-Tuning.csv
metrics: [vus-pr, vus-roc, auc-pr, auc-roc, f1, pa-f1, event-f1, range-f1, affiliation-f]
aggregate: cases
objective: { cases: 108 }
boards:
  - id: partial
    title: Four families
    families: [MITDB, MSL, SMAP, SVDB]
    without: [107_SVDB, 113_SVDB]
