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
    link: https://github.com/TheDatumOrg/TSB-AD
  - scores: { path: published/tsb-ad-u.csv }
    cite: TSB-AD's leaderboard page (means over the whole list, to two decimals)
    link: https://github.com/TheDatumOrg/TSB-AD/blob/main/docs/static/leaderboard/TSB-AD-U.html
  - scores:
      path: anomaly/published/Uni_TSPulse.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_TSPulse.csv
    metric: vus-pr
    <<: &submissions
      cite: Submissions to TSB-AD's leaderboard, from the fork nirojasva/TSB-AD
      link: https://github.com/nirojasva/TSB-AD/tree/f23085740e66/benchmark_exp/leaderboard_results
  - scores:
      path: anomaly/published/Uni_CHARM.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_CHARM.csv
    metric: vus-pr
    <<: *submissions
  - scores:
      path: anomaly/published/Uni_StreamVAE.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_StreamVAE.csv
    metric: vus-pr
    <<: *submissions
  - scores:
      path: anomaly/published/Uni_MMPAD.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_MMPAD.csv
    name: MMPAD
    <<: *submissions
  - scores:
      path: anomaly/published/Uni_xLSTMAD.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_xLSTMAD.csv
    name: xLSTMAD
    <<: *submissions
  - scores:
      path: anomaly/published/Uni_TimeRCD_MAFT.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_TimeRCD_MAFT.csv
    name: TimeRCD-MAFT
    <<: *submissions
    notes:
      - type: apart
        metrics: [f1, pa-f1, event-f1, range-f1, affiliation-f]
        text: Its thresholded metrics cannot be TSB-AD's, which take the best threshold. It has F1 0 where its AUC-PR is 1.
  - scores:
      path: anomaly/published/Uni_Time_RCD.csv
      url: https://raw.githubusercontent.com/nirojasva/TSB-AD/f23085740e66/benchmark_exp/leaderboard_results/Uni_Time_RCD.csv
    name: Time-RCD
    <<: *submissions
    notes:
      - type: apart
        text: It scores only the part after training, and every other row the whole series.
  - scores:
      path: anomaly/published/Uni_SHADE.csv
      url: https://raw.githubusercontent.com/kevin-romer/TSB-AD/8c330638c538d78bf1c6296c32bd37d56a6ac7e4/benchmark_exp/leaderboard_results/Uni_SHADE.csv
    name: SHADE
    cite: SHADE's submission to TSB-AD's leaderboard, from the fork kevin-romer/TSB-AD
    link: https://github.com/kevin-romer/TSB-AD/tree/8c330638c538d78bf1c6296c32bd37d56a6ac7e4/benchmark_exp/leaderboard_results
    notes:
      - { type: self-reported, text: Its authors computed these figures. }
  - scores: { path: published/tsb-ad-recent.csv }
    where: { list: univariate, method: ChakraTSAD }
    cite: ChakraTSAD's submission to TSB-AD's leaderboard (a mean over the whole list)
    link: https://github.com/thedatumorg/TSB-AD/blob/9ce2c733fedf5e30c78352df96301995ba47ef99/benchmark_exp/Run_ChakraTSAD_README.md
    notes:
      - { type: self-reported, text: It is a hosted model. }
  - scores: { path: published/tsb-ad-recent.csv }
    where: { list: univariate, method: FTSE_kNN }
    cite: FTSE's submission to TSB-AD's leaderboard (a mean over the whole list)
    link: https://github.com/thedatumorg/TSB-AD/blob/25f0b7ca1ac1/benchmark_exp/Run_FTSE_README.md
    notes:
      - { type: self-reported, text: One of its weights was tuned on the evaluation series. }
boards:
  - id: partial
    title: All but three series
    without: [286_CATSv2, 331_UCR, 550_SWaT]
