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
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
  - scores: { path: published/time-rcd-u.csv }
    scale: percent
    cite: VETime (arXiv 2602.16681), Tables 1 and 6
    link: https://arxiv.org/abs/2602.16681
    notes:
      - type: second-hand
        text: Read from a machine transcription of the tables, in Mondy110/VETime@7cf8c519345e.
      - methods: [TimesFM]
        families: [UCR, WSD]
        metrics: [f1-t]
        text: These two figures look swapped.
  - scores: { path: published/discovered-detector.csv }
    scale: percent
    cite: Berghaus (arXiv 2610.01223), Table 3
    link: https://arxiv.org/abs/2610.01223
    notes:
      - type: second-hand
        text: From a summary of the paper. It appears to be a univariate mean under this protocol, but the summary does not say.
boards:
  - id: partial
    title: All but three UCR series
    without: [331_UCR, 384_UCR, 503_UCR]
