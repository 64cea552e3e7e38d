"""easy-tpp's two metrics, which take (times, marks) pairs with the prediction first."""

from without_torch import load

metrics = load("easy_tpp.default_registers.register_metrics")


def rmse(true_dt, predicted_dt):
    return metrics.rmse_metric_function((predicted_dt, None), (true_dt, None))


def accuracy(true_marks, predicted_marks):
    return metrics.acc_metric_function((None, predicted_marks), (None, true_marks))
