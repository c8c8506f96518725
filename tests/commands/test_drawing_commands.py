"""`families`, `generate` and `verify`, and teachers' own families."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from grader.cli import main
from grader.commands.fairness import faults
from grader.commands.plain_text import plain
from problems.catalogue import families, family
from problems.drawing import draw_with_case
from problems.options import DrawOptions

ROOT = Path(__file__).parents[2]
EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs/authoring.md").read_text(), re.DOTALL)[1]
LOPSIDED = """
from problems.authoring import Parameter, family

@family("lopsided", title="Lopsided", topic="adam", summary="")
def lopsided(sheet):
    x = sheet.given(Parameter("x", "x", ""), [2, 3, 4])
    sheet.prompt("Double a number that is not shown.")
    sheet.ask("y", "y", 2 * x, "Double")
    question = sheet.choose("sign", "Is it positive?", shuffle=False)
    question.option("yes", "Yes", x > 0)
    question.option("no", "No", x < 0)
"""


def ravine(*arguments):
    return CliRunner().invoke(main, arguments)


def in_new_process(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-c", "from grader.cli import main; main()", *arguments],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )


def test_families_lists_the_catalogue():
    listed = json.loads(ravine("families", "--json").stdout)
    assert [each["id"] for each in listed] == list(families())
    assert "The stability bound" in ravine("families").stdout


def test_generate_prints_the_public_fields():
    item = json.loads(ravine("generate", "stability-bound", "--set", "a=3,27", "--json").stdout)
    assert (item["family"], item["params"]) == ("stability-bound", {"a": ["3", "27"]})
    part = item["parts"][0]
    assert (part["id"], part["kind"], part["key"]) == ("eta_max", "number", "1/27")
    assert (part["value"], part["margin"]) == pytest.approx((1 / 27, 0.005 / 27))
    assert {m["id"]: m["value"] for m in part["mistakes"]}["shallow-axis"] == 1 / 3


def test_the_same_seed_gives_the_same_items_in_any_process():
    arguments = "generate", "momentum-trace", "--seed", "7", "--count", "20", "--json"
    here = ravine(*arguments).stdout
    assert len(set(here.splitlines())) == 20
    assert in_new_process(*arguments, PYTHONHASHSEED=1).stdout == here


def test_generate_is_readable_and_says_what_pins_hide():
    result = ravine("generate", "bias-correction", "--set", "t=1", "--set", "beta1=0.9")
    assert "c₁ = 1 − β₁ᵗ = 1 − 0.9¹ = 0.1" in result.stdout
    assert "hide the mistakes power-of-complement" in result.stderr


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{\eta \hat{m}}{\sqrt{v'} + 1} - (-2)^{t}", "ηm̂/(√v′ + 1) − (−2)ᵗ"),
        (r"\frac{2}{60 c} + \frac{2}{\lambda_{\max}}", "2/(60c) + 2/λ_max"),
        (r"\frac{10}{3} \eta", "(10/3)η"),
        (r"\beta m_{t-1} - \eta_t g", "βm_(t − 1) − η_t g"),
        (r"\begin{pmatrix} p & q \\ q & r \end{pmatrix}", "(p, q; q, r)"),
        (r"\left|-0.5\right| - 1", "|−0.5| − 1"),
    ],
)
def test_maths_as_plain_text_has_one_reading(latex, text):
    assert plain(f"${latex}$") == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["generate", "momentum-stp"], "Did you mean momentum-step?"),
        (["generate", "momentum-step", "--set", "beta=1"], "beta must be"),
        (["generate", "momentum-step", "--set", "beta"], "write NAME=VALUE"),
        (["generate", "momentum-step", "--set", "v=1", "--set", "v=2"], "v is set twice"),
        (["generate", "momentum-step", "--count", "0"], "--count"),
        (["generate", "momentum-step", "--tolerance", "loose"], "tolerance mode must be"),
        (["verify", "nothing"], "There is no family 'nothing'"),
    ],
)
def test_an_error_is_one_line(arguments, cause):
    result = ravine(*arguments)
    assert result.exit_code != 0 and result.stdout == ""
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_the_manuals_example_loads_from_a_folder_and_is_fair(tmp_path):
    (tmp_path / "clipped.py").write_text(EXAMPLE)
    result = in_new_process(
        "verify", "clipped-step", "--seeds", "300", RAVINE_FAMILIES_DIR=tmp_path
    )
    assert result.returncode == 0, result.stdout
    assert "clipped-step: ok" in result.stdout and "100.0%" in result.stdout


def test_a_family_loads_from_an_installed_package(tmp_path):
    (tmp_path / "clipping.py").write_text(EXAMPLE)
    (metadata := tmp_path / "clipping-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: clipping\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[ravine.families]\nmine = clipping\n")
    assert "clipped-step" in in_new_process("families", PYTHONPATH=tmp_path).stdout


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "mine.py cannot be loaded. SyntaxError"),
        (EXAMPLE.replace("limit / abs(g)", "limit / size"), "NameError"),
        (EXAMPLE.replace("clipped-step", "gd-trace"), "both called gd-trace"),
        (EXAMPLE.replace('"curvature"', '"clipping"'), "topic of clipped-step must be one of"),
    ],
    ids=["syntax", "name", "clash", "topic"],
)
def test_a_broken_family_is_named_at_the_start(tmp_path, monkeypatch, source, cause):
    (tmp_path / "mine.py").write_text(source)
    monkeypatch.setenv("RAVINE_FAMILIES_DIR", str(tmp_path))
    result = ravine("families")
    assert result.exit_code == 1 and cause in result.stderr
    assert "clipped-step" not in families()


def test_verify_fails_a_bad_family(tmp_path):
    (tmp_path / "lopsided.py").write_text(LOPSIDED)
    result = in_new_process("verify", "lopsided", "--seeds", "200", RAVINE_FAMILIES_DIR=tmp_path)
    assert result.returncode == 1
    for failure in (
        "the prompt does not show x = 3",
        "only 3 different items",
        "6 is the key of y",
        "yes is right in 100%",
        "position 1 is right in 100%",
    ):
        assert failure in result.stdout


@pytest.mark.parametrize(
    ("pins", "fault"),
    [
        ("convention=unscaled theta=2 v=4 g=2 beta=0.5 eta=0.25", "old-velocity cannot be shown"),
        ("convention=unscaled theta=2 v=4 g=-2 beta=0.5 eta=0.25", "starting value earns"),
        ("convention=unscaled theta=2.12345 v=4 g=3 beta=0.5 eta=0.1", "does not suit a hand"),
    ],
)
def test_the_audit_finds_weak_numbers(pins, fault):
    options = DrawOptions(dict(pin.split("=") for pin in pins.split()))
    item, case = draw_with_case(family("momentum-step"), 0, options)
    assert fault in " ".join(faults(family("momentum-step"), case, item))


def test_the_audit_does_not_trust_the_frozen_item():
    chosen = family("stability-bound")
    item, case = draw_with_case(chosen, 0, DrawOptions({"a": "3,27"}))
    bound, kappa = item.parts
    twin = replace(bound.mistakes[0], id="twin")
    for broken, fault in [
        (replace(bound, key="0.04", value=("0.04",)), "disagrees with a run in floats"),
        (replace(bound, key="0.04"), "key of eta_max is not marked correct"),
        (replace(bound, mistakes=(replace(twin, value=("0.037",)),)), "twin earns the marks"),
        (replace(bound, mistakes=(*bound.mistakes, twin)), "twin on eta_max is taken for"),
    ]:
        assert fault in " ".join(faults(chosen, case, replace(item, parts=(broken, kappa))))
