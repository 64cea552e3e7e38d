extends: _base.yaml
title: TSB-AD, univariate
description: The univariate evaluation list of TSB-AD (Liu and Paparrizos, NeurIPS 2024), under its own protocol.
protocol: { convention: tsb-ad }
datasets:
  - format: tsb-ad
    path: anomaly/TSB-AD-U.zip
    url: https://www.thedatum.org/datasets/TSB-AD-U.zip
    only:
      path: anomaly/lists/TSB-AD-U-Eva.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/Datasets/File_List/TSB-AD-U-Eva.csv
metrics: [vus-pr, vus-roc, auc-pr, auc-roc, f1, pa-f1, event-f1, range-f1, affiliation-f]
aggregate: cases
baselines:
  - program: random
  - program: z-score
  - program: spectral-residual
  - program: subsequence-pca
  - program: nearest-subsequence
  - scores:
      path: anomaly/published/uni_mergedTable_VUS-PR.csv
      url: https://raw.githubusercontent.com/TheDatumOrg/TSB-AD/87630099ea8d0dafe89a957e31ed9720e88479eb/benchmark_exp/benchmark_eval_results/uni_mergedTable_VUS-PR.csv
    metric: vus-pr
    cite: Liu and Paparrizos, NeurIPS 2024
