#!/bin/sh
# Audits the packages in the table of docs/auditing.md, which says what PODIUM_PYTHON must have.
# With an argument, only the functions whose names contain it.
here=$(dirname "$0")
only=${1:-}
out=$(mktemp -d)

audit() {
  case $1 in *"$only"*) ;; *) return ;; esac
  function=$1
  shift
  for metric; do
    node "$here/../../bin/podium.js" audit --against "$function" --kind "$kind" --metric "$metric" --timeout 120 --out "$out"
    echo
  done
}

kind=anomaly
audit sklearn.metrics:roc_auc_score auc-roc
audit sklearn.metrics:average_precision_score auc-pr
audit sklearn.metrics:f1_score f1
audit "$here/tsb_ad_metrics.py:vus" vus-pr vus-roc
for metric in auc-pr auc-roc f1 pa-f1 event-f1 range-f1 affiliation-f; do
  audit "$here/tsb_ad_metrics.py:$(echo $metric | tr - _)" $metric
done
audit "$here/vus_metrics.py:vus" vus-pr vus-roc
audit "$here/vus_metrics.py:r_auc" r-auc-pr
audit "$here/vus_metrics.py:auc" auc-pr auc-roc
audit aeon.benchmarking.metrics.anomaly_detection:pr_auc_score auc-pr
audit aeon.benchmarking.metrics.anomaly_detection:roc_auc_score auc-roc
audit aeon.benchmarking.metrics.anomaly_detection:range_pr_auc_score r-auc-pr
audit "$here/aeon_metrics.py:vus_pr" vus-pr

kind=events
audit "$here/easy_tpp_metrics.py:accuracy" accuracy
audit "$here/easy_tpp_metrics.py:rmse" rmse rmse-dt

kind=imputation
audit "$here/pypots_metrics.py:every_metric" mae mse rmse mre
