from xml.dom.minidom import parseString

import podium_bench as podium
import pytest


def test_a_table_and_a_figure_have_the_chosen_methods(tmp_path):
    only = ["champion", "z-score", "random"]
    assert list(podium.rank("anomaly-demo", only=only, metrics="f1")["name"]) == only
    assert "\\label{tab:a}" in podium.table("anomaly-demo", only=only, label="tab:a")
    figure = podium.plot("anomaly-demo", "time", only=only, out=tmp_path / "a.pdf")
    assert set(only) <= {text.firstChild.data for text in parseString(figure.svg).getElementsByTagName("text")}
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(ValueError, match='did you mean "latex"'):
        podium.table("anomaly-demo", only=only, format="late")


def test_versus_agrees_with_its_cases():
    pair = podium.versus("anomaly-demo", "z-score", "spectral-residual")
    assert pair.overall["wins"] == (pair.cases["winner"] == "z-score").sum() == pair.families["wins"].sum()
    assert pair.overall["low"] < pair.families["difference"].mean() < pair.overall["high"]


def test_a_sweep_has_a_row_for_each_setting(tmp_path):
    program = tmp_path / "power.py"
    program.write_text("def detect(train, test, sign=1):\n    return sign * abs(test[:, 0])\n")
    rows = podium.sweep("anomaly-demo", program, {"sign": [-1, 1]}, family="ecg")
    alone = podium.try_("anomaly-demo", program, params={"sign": -1}, family="ecg")
    assert rows.set_index("sign")["vus-pr"][-1] == pytest.approx(alone.overall["vus-pr"])
