"""Saved traces: what they tell a reader, and how they print."""

import csv
import re
import shutil
import subprocess

import pypdfium2
import pytest

from perceptron_gui.cli import main

needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")


def saved(path, words):
    assert main(["train", *words.split(), "--trace", str(path)]) == 0
    return path.read_text("utf-8-sig")


@pytest.mark.parametrize("suffix", ["csv", "md", "tex"])
def test_a_trace_names_its_rule_its_settings_its_seed_and_its_start(tmp_path, suffix):
    words = "--sample or --rule hagan --rate 0.25 --order shuffled --seed 77 --start=31,41,59"
    text = saved(tmp_path / f"trace.{suffix}", words)
    assert all(
        part in text for part in ("Hagan", "rate 0.25", "shuffled", "seed 77", "31, 41", "59")
    )


def test_a_csv_is_one_plain_table_with_a_row_for_each_step(tmp_path):
    rows = list(csv.DictReader(saved(tmp_path / "or.csv", "--sample or").splitlines()))
    assert [int(row["step"]) for row in rows] == list(range(1, 25))
    assert [rows[-1][name] for name in ("w1", "w2", "bias")] == ["2", "2", "-1"]
    assert all(None not in (*row, *row.values()) for row in rows)


@pytest.mark.parametrize("words", ["--updates-only", "--batch all"])
def test_a_trace_whose_rows_do_not_show_every_point_lists_them(tmp_path, words):
    text = saved(tmp_path / "trace.md", f"--sample starter {words}")
    assert len(re.findall(r"Point \d+", text)) == 10
    assert "(−4, −2)" in text


def compiled(path, engine="pdflatex"):
    """The text of each page. Nothing may stick out."""
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, check=False)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log
    assert "Overfull" not in log, log
    document = pypdfium2.PdfDocument(path.with_suffix(".pdf").read_bytes())
    return [page.get_textpage().get_text_range() for page in document]


@needs_latex
@pytest.mark.parametrize(
    "words",
    [
        "--sample nba-boston --passes 30",
        "--sample nba-boston --passes 9 --standardize --expand quadratic",
        "--sample and --rule numpy",
        "--sample xor --rule network --passes 12",
        "--sample xor --rule hinge --l2 0.1 --batch 2 --passes 2 --stop-error 0.1",
        "--sample starter --rule multiclass",
        "--sample xor --rule kernel --kernel poly --degree 3",
        "--sample or --band 1 --notation threshold --updates-only",
    ],
)
def test_latex_fits_the_width_and_has_every_step_on_some_page(tmp_path, words):
    rows = list(csv.DictReader(saved(tmp_path / "trace.csv", words).splitlines()))
    saved(tmp_path / "trace.tex", words)
    (paper := tmp_path / "paper.tex").write_text(
        r"\documentclass[12pt]{article}\begin{document}\input{trace}The end.\end{document}"
    )
    pages = compiled(paper)
    steps = set(re.findall(r"^(\d+) ", "\n".join(pages), re.M))
    assert steps >= {row["step"] for row in rows}
    assert "The end." in pages[-1]
    assert len(pages) >= len(rows) / 50


@needs_latex
def test_latex_compiles_as_it_is_whatever_the_names(tmp_path):
    name = r"50% & $x_1^{2}$ #~\end " + "long" * 30
    (data := tmp_path / "in.csv").write_text(f"{name},b,y\n1,0,a_猫д\n-1,0,\\c\n", "utf-8")
    saved(path := tmp_path / "trace.tex", f"{data} --standardize".replace("\\", "/"))
    assert "50%" in compiled(path)[0]


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_latex_spells_the_letters_that_its_font_lacks(tmp_path, engine):
    if not shutil.which(engine):
        pytest.skip(f"{engine} is not installed")
    (data := tmp_path / "in.csv").write_text("Рост,体重,y\n1,0,кот 买\n-1,0,wąż 卖\n", "utf-8")
    saved(path := tmp_path / "trace.tex", str(data).replace("\\", "/"))
    (page,) = compiled(path, engine)
    assert all(name in page for name in ("Rost", "TiZhong", "kot Mai ", "Mai2"))
    assert "?" not in page
    assert "Рост" in path.read_text("utf-8")
