extends: _base.yaml
title: Time-RCD protocol, univariate
description: Every series of eleven TSB-AD families, scored after the training part, as Time-RCD does.
protocol: { convention: time-rcd }
datasets:
  - format: tsb-ad
    path: anomaly/TSB-AD-U.zip
    url: https://www.thedatum.org/datasets/TSB-AD-U.zip
    only:
      path: anomaly/lists/TSB-AD-U.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/Datasets/File_List/TSB-AD-U.csv
    families: [IOPS, MGAB, NAB, NEK, Power, SED, Stock, TODS, UCR, WSD, YAHOO]
metrics: [vus-pr, affiliation-f, f1-t, f1]
aggregate: families
