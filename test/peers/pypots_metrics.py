"""PyPOTS's errors, which take the prediction first."""

from without_torch import load

errors = load("pypots.nn.functional.error")


def every_metric(truth, prediction, mask):
    return {name: getattr(errors, f"calc_{name}")(prediction, truth, mask) for name in ("mae", "mse", "rmse", "mre")}
