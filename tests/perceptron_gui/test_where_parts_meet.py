"""Rules, kinds of data, views and documents in the combinations that random use found at fault."""

import pytest

from perceptron_gui.cli import main


@pytest.mark.parametrize("names", [("1", "2", "3", "4"), ("1", "-1", "-2", "-3")])
def test_the_commonest_of_many_classes_is_called_by_its_name(tmp_path, capsys, names):
    rows = "".join(f"0,0,{name}\n" for name in (*names, *names, "1"))
    (path := tmp_path / "points.csv").write_text("x1,x2,label\n" + rows, "utf-8")
    assert main(["train", str(path), "--rule", "multiclass", "--passes", "1"]) == 0
    assert "always guessing 1: 33%" in capsys.readouterr().out


def test_closed_settings_leave_the_next_rule_alone(app):
    app.sample("and")
    app.do("rule_logistic", "settings")
    app.window.settings.hide()
    app.do("rule_mit")
    app.window.settings.typed["rate"].editingFinished.emit()
    assert app.model.rule.rate == 1
