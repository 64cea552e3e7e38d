from pathlib import Path

import numpy as np
import pandas as pd
import podium_bench as podium
import pytest

ECHO = "def detect(train, test):\n    return test[:, 0] + 10 * test.shape[1] + 100 * len(train)\n"


def test_scores_follow_the_rows_and_keep_the_index():
    Path("echo.py").write_text(ECHO)
    times = pd.date_range("2024-03-31", periods=6, freq="h", tz="Europe/Berlin")
    frame = pd.DataFrame({"flow": np.arange(6.0), 7: np.arange(6)}, index=times).iloc[[3, 0, 1, 2, 5, 4]]
    scored = podium.apply("echo.py", frame, train=times[2])
    pd.testing.assert_frame_equal(scored, pd.DataFrame({"score": frame["flow"] + 220}))
    assert scored.attrs["stretches"][0]["score"] == 225
    named = frame.rename_axis("when").reset_index().set_axis(pd.Index([5] * 6, name="site"))
    scored = podium.apply("echo.py", named, kind="anomaly", train=2)
    pd.testing.assert_frame_equal(scored, pd.DataFrame({"when": named["when"], "score": named["flow"] + 220}))


def test_arrays_series_and_files_are_data_too():
    Path("echo.py").write_text(ECHO)
    values = np.arange(4.0)
    Path("sensors").mkdir()
    pd.DataFrame({"flow": values}).to_csv("sensors/a.csv", index=False)
    for data in (values, values[:, None], pd.Series(values), {"flow": values.tolist()}, Path("sensors/a.csv")):
        assert list(podium.apply("echo.py", data, train=2)["score"]) == [210, 211, 212, 213]
    assert list(podium.apply("echo.py", "sensors", train=2, out="scores")["rows"]) == [4]
    assert list(pd.read_csv("scores/a.csv")["score"]) == [210, 211, 212, 213]


def test_imputation_changes_only_the_gaps():
    frame = pd.DataFrame(
        {
            "time": pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-04"]),
            "site": pd.Categorical(["a", None, "b"]),
            1: [1.0, np.nan, 4.0],
            "serial": [2**60 + 1, 2, 3],
            "open": [True, False, True],
            "level": np.float32([0.1, 0.2, 0.3]),
        },
        index=[9, 8, 7],
    )
    filled = podium.apply("linear", frame, kind="imputation")
    pd.testing.assert_frame_equal(filled, frame.fillna({1: 2.0}))
    assert filled.attrs["filled"] == [{"column": "1", "gaps": 1}]


def test_events_and_rates_come_in_the_users_own_terms():
    times = pd.date_range("2024-01-01", periods=8, freq="min", tz="Asia/Tokyo")
    log = pd.DataFrame({"sequence": 41, "time": times, "mark": ["on", "off"] * 4})
    ahead = podium.apply("champion", log, kind="events", horizon=2)
    assert list(ahead["sequence"]) == [41, 41] and set(ahead["mark"]) <= {"on", "off"}
    assert str(ahead["time"].dt.tz) == "Asia/Tokyo"
    assert ahead["time"].between(times[-1], times[-1] + pd.Timedelta("10min")).all()
    paths = pd.DataFrame({"path": np.repeat([0, 1], 6), "time": np.tile(np.arange(6.0), 2), "state": [0, 0, 1] * 4})
    rates = podium.apply("counting", paths, kind="jump")
    assert list(rates.columns) == ["from", "0", "1"]
    assert rates["1"][0] > 0 and list(rates["0"] + rates["1"]) == pytest.approx([0, 0])


@pytest.mark.parametrize(
    "data, options, message",
    [
        (pd.DataFrame({"flow": [1, np.nan, 3]}), {}, "row 2"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), {}, 'two columns named "a"'),
        (np.zeros((2, 2, 2)), {}, "an array of"),
        ({"time": np.array(["1500-01-01"], "datetime64[s]")}, {}, "beyond the years"),
        (np.zeros(9), {"trian": 5}, "trian has no meaning"),
        (".", {}, "out="),
    ],
)
def test_bad_data_is_a_value_error(data, options, message):
    with pytest.raises(ValueError, match=message):
        podium.apply("z-score", data, kind="anomaly", **options)
