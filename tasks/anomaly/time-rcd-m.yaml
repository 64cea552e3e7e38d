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
objective: { cases: 108 }
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
  - scores: { path: published/time-rcd-m.csv }
    scale: percent
    cite: VETime (arXiv 2602.16681), Tables 1 and 6
    link: https://arxiv.org/abs/2602.16681
    notes:
      - type: second-hand
        text: Read from a machine transcription of the tables, in Mondy110/VETime@7cf8c519345e.
boards:
  - id: partial
    title: Three families
    families: [MSL, SMAP, SMD]
    without: [058_SMD, 060_SMD, 061_SMD, 062_SMD, 068_SMD, 070_SMD, 071_SMD, 072_SMD, 074_SMD, 162_SMAP]
