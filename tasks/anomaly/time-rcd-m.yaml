extends: _base.yaml
title: Time-RCD protocol, multivariate
description: Every series of five TSB-AD families, scored after the training part, as Time-RCD does.
protocol: { convention: time-rcd }
datasets:
  - format: tsb-ad
    path: anomaly/TSB-AD-M.zip
    url: https://www.thedatum.org/datasets/TSB-AD-M.zip
    only:
      path: anomaly/lists/TSB-AD-M.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/Datasets/File_List/TSB-AD-M.csv
    families: [MSL, PSM, SMAP, SMD, SWaT]
metrics: [vus-pr, affiliation-f, f1-t, f1]
aggregate: families
