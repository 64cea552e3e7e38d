"""TSB-AD's nine metrics, each called as its `get_metrics` calls it."""

from TSB_AD.evaluation.basic_metrics import basic_metricor, generate_curve

grader = basic_metricor()
auc_roc, auc_pr = grader.metric_ROC, grader.metric_PR
f1, pa_f1, event_f1 = grader.metric_PointF1, grader.metric_PointF1PA, grader.metric_EventF1PA
range_f1, affiliation_f = grader.metric_RF1, grader.metric_Affiliation


def vus(labels, scores, window):
    *_, roc, pr = generate_curve(labels, scores, window)
    return {"vus-roc": roc, "vus-pr": pr}
