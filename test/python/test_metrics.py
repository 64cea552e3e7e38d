import json
import math

import numpy as np
import pandas as pd
import podium_bench as podium
import pytest
from conftest import ROOT

LABELS = [0, 0, 1, 1, 0, 0, 0, 1, 0, 0]
SCORES = [1, 3, 9, 2, 4, 0, 5, 8, 7, 6]


def vectors(name):
    return [json.loads(line) for line in (ROOT / "vectors" / name).read_text().splitlines()]


def close(expected):
    values = {key: math.nan if value is None else value for key, value in expected.items()}
    return pytest.approx(values, abs=1e-9, nan_ok=True)


@pytest.mark.filterwarnings("ignore:TSB-AD miscounts")
def test_get_metrics_gives_what_tsb_ad_gave():
    cases = vectors("get-metrics.jsonl")
    assert len(cases) >= 10
    for case in cases:
        found = podium.get_metrics(**case["arguments"])
        assert list(found) == list(case["expected"])
        assert found == close(case["expected"]), case["name"]


def test_a_boolean_prediction_warns_of_the_defect_that_it_reproduces():
    with pytest.warns(UserWarning, match=r"pred.astype\(int\)"):
        assert podium.get_metrics(SCORES, LABELS, pred=np.array(LABELS, bool))["R-based-F1"] < 0.5
    assert podium.get_metrics(SCORES, np.array(LABELS, bool), pred=LABELS)["R-based-F1"] == 1


class Tensor:
    """Like PyTorch's, it refuses to become an array while it records gradients."""

    def __init__(self, values, records=True):
        self.values, self.records = values, records

    def detach(self):
        return Tensor(self.values, False)

    def cpu(self):
        return self

    def is_floating_point(self):
        return False

    def __array__(self, dtype=None, copy=None):
        if self.records:
            raise RuntimeError("it requires grad")
        return np.array(self.values)


FORMS = {
    "tuple": tuple,
    **{dtype: lambda values, dtype=dtype: np.array(values, dtype) for dtype in "f2 f4 >f8 g i1 >i4 u2 u8 O".split()},
    "strided": lambda values: np.repeat(np.array(values, float), 3)[::3],
    "reversed": lambda values: np.array(values[::-1])[::-1],
    "column": lambda values: np.array(values)[:, None],
    "series": lambda values: pd.Series(values, index=range(50, 40, -1)),
    "nullable": lambda values: pd.Series(values, dtype="Int64"),
    "categorical": lambda values: pd.Series(values, dtype="category"),
    "frame": lambda values: pd.DataFrame({"x": values}),
    "masked": np.ma.array,
    "tensor": Tensor,
    "tensors": lambda values: [Tensor(value) for value in values],
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_of_array_scores_the_same(form):
    expected = podium.score_anomalies(labels=LABELS, scores=SCORES, convention="tsb-ad", window=4)
    assert expected["auc-roc"] == pytest.approx(16 / 21)
    found = podium.score_anomalies(labels=form(LABELS), scores=form(SCORES), convention="tsb-ad", window=np.int64(4))
    assert found == expected


def test_whole_numbers_beyond_a_byte_keep_their_values():
    for scores in ([0, 256, 255], [-1, 1, 0], [2**40, 2**40 + 2, 2**40 + 1]):
        assert podium.score_anomalies([0, 1, 0], scores, convention="tab", metrics="auc-roc") == {"auc-roc": 1}


@pytest.mark.parametrize(
    "change, message",
    [
        ({"score": SCORES[1:]}, "got 10 labels and 9 scores"),
        ({"score": [], "labels": []}, "got 0 labels"),
        ({"score": [math.nan, *SCORES[1:]]}, r"scores\[0\] is NaN, not a finite"),
        ({"score": [*SCORES[1:], math.inf]}, r"scores\[9\] is Infinity"),
        ({"score": [*SCORES[1:], None]}, r"scores\[9\] is null"),
        ({"score": [0.5, "2", *SCORES[2:]]}, r'scores\[1\] is "2"'),
        ({"score": pd.Series([1, None, *SCORES[2:]], dtype="Int64")}, r"scores\[1\] is"),
        ({"score": np.ma.masked_equal(SCORES, 9)}, r"scores\[2\] is NaN"),
        ({"score": np.array(SCORES, complex)}, r"scores\[0\] is .*j"),
        ({"score": np.array(SCORES, "datetime64[ns]")}, r"scores\[0\] is .*1970"),
        ({"score": np.zeros((5, 2))}, r"scores must hold one number a step, and is an array of shape \(5, 2\)"),
        ({"score": None}, "scores must hold one number a step"),
        ({"score": set(SCORES)}, "scores must hold one number a step"),
        ({"labels": [*LABELS[1:], 256]}, r"labels\[9\] is 256, not 0 or 1"),
        ({"labels": [*LABELS[1:], -1]}, r"labels\[9\] is -1"),
        ({"labels": [*LABELS[1:], 0.5]}, r"labels\[9\] is 0.5"),
        ({"labels": [0] * 10}, "every label is 0"),
        ({"pred": SCORES}, r"pred\[1\] is 3, not 0 or 1"),
        ({"pred": LABELS[1:]}, "10 labels and 9 predictions"),
        ({"slidingWindow": -1}, "the window must be a whole number"),
        ({"slidingWindow": math.nan}, "the window must be a whole number"),
        ({"thre": 1}, "VUS takes 2 to"),
    ],
)
def test_bad_input_is_a_value_error(change, message):
    with pytest.raises(ValueError, match=message):
        podium.get_metrics(**{"score": SCORES, "labels": LABELS, **change})
    assert podium.get_metrics(SCORES, LABELS)["AUC-ROC"] == pytest.approx(16 / 21)


def test_an_undefined_metric_is_nan_and_options_arrive():
    assert math.isnan(podium.score_anomalies([0, 0], [1, 2], convention="tab")["auc-roc"])
    fixed = podium.score_anomalies(LABELS, SCORES, convention="tab", threshold=6.5, metrics=["precision"])
    assert fixed == close({"precision": 2 / 3})
    pooled = podium.score_anomalies(LABELS, SCORES, convention="tab", train_scores=[99] * 99, metrics=["recall"])
    assert pooled == {"recall": 0}
    with pytest.raises(ValueError, match='did you mean "vus-pr"'):
        podium.score_anomalies(LABELS, SCORES, convention="tab", metrics=["vus_pr"])


def test_the_window_is_the_period():
    assert podium.autocorrelation_window(np.sin(np.arange(1000) * np.pi / 25)[:, None]) == 50
    with pytest.raises(ValueError, match=r"values\[1\] is NaN"):
        podium.autocorrelation_window([1, math.nan])


def test_events_take_blocks_and_rows_of_several_lengths():
    truth = {"dt": np.array([[1.0, 2.0], [3.0, 4.0]]), "marks": np.array([[0, 1], [1, 1]])}
    late = {"dt": truth["dt"] + 2, "marks": truth["marks"].tolist()}
    assert podium.score_events(truth, late, num_marks=2, metrics=["rmse-dt", "rmse-e"]) == {"rmse-dt": 2, "rmse-e": 0}
    ragged = {"dt": [[1.0], np.array([1.0, 2.0, 3.0])], "marks": [[0], [0, 1, 1]]}
    found = podium.score_events(ragged, {**ragged, "marks": [[0], [0, 1, 0]]}, num_marks=2, convention="next-event")
    assert (found["accuracy"], found["rmse"]) == (0.75, 0)
    with pytest.raises(ValueError, match=r"truth.marks\[0\]\[1\]"):
        podium.score_events(truth, late, num_marks=1)


def test_imputation_takes_any_one_shape_in_any_order():
    truth, mask = np.array([[1, 2, np.nan], [4, 5, 6]]), np.array([[0, 1, 1], [1, 0, 0]], bool)
    prediction = np.asfortranarray([[9, 3, 9], [7, 9, 9]])
    assert podium.score_imputation(truth=pd.DataFrame(truth), prediction=prediction, mask=mask)["mse"] == 5
    assert podium.score_imputation([[1, 2, None], [4, 5, 6]], prediction, mask, lengths=[3, 3])["rmse"] == 2
    with pytest.raises(ValueError, match=r"one shape, and have \(2, 3\), \(3, 2\)"):
        podium.score_imputation(truth, prediction.T, mask)


def test_rates_report_what_their_input_allows():
    truth, estimate = np.array([[-1, 1], [1, -1]]), [[-2, 2], [0, 0]]
    assert podium.score_rates(truth=truth, estimate=estimate) == {"rate-rmse": 1}
    initial = {"truth": [1, 0], "estimate": np.array([0.5, 0.5])}
    found = podium.score_rates(truth=truth, estimate=truth, initial=initial, times=[0, 1], paths=[[0, 0], [0, 1]])
    assert found["cross-entropy"] == pytest.approx(math.log(2))
    assert found["transition-loss"] == pytest.approx(-math.log((1 - math.exp(-4)) / 4) / 2)
    with pytest.raises(ValueError, match="estimate: the rate from state 0 to state 1 is -1"):
        podium.score_rates(truth=truth, estimate=-truth)
