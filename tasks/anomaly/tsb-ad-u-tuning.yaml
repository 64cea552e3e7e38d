extends: _base.yaml
title: TSB-AD, univariate, tuning list
role: tuning
description: >-
  The series that TSB-AD sets aside for choosing settings. Time-RCD's test set includes some of them,
  so a program that was tuned here is not clean on time-rcd-u.
protocol: { convention: tsb-ad }
datasets:
  - format: tsb-ad
    path: anomaly/TSB-AD-U.zip
    url: https://www.thedatum.org/datasets/TSB-AD-U.zip
    only:
      path: anomaly/lists/TSB-AD-U-Tuning.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/Datasets/File_List/TSB-AD-U-Tuning.csv
metrics: [vus-pr, vus-roc, auc-pr, auc-roc, f1, pa-f1, event-f1, range-f1, affiliation-f]
aggregate: cases
