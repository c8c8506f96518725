import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.web.lab_form import CONTROLS, LabForm
from grader.web.lab_results import Results
from problems import catalogue
from problems.drawing import draw
from problems.figures import specs
from problems.figures.specs import Loss, Optimizer
from problems.paths import RULES
from problems.tolerance import exact

DESCENT = {"w1": 4, "w2": 4, "steps": 3, "A-rule": "gd", "A-eta": 0.045}


@pytest.fixture
def backend():
    return "sqlite"


def results(**query):
    return Results(LabForm({name: str(value) for name, value in query.items()}).experiment)


def last_row(page):
    return re.findall(r"<td[^>]*>(.*?)</td>", page.rpartition('<th scope="row">')[2])


def test_the_page_works_as_a_plain_form(visit):
    page = visit().get("/lab", query_string=DESCENT).text
    assert last_row(page) == ["3.014284", "0.004", "9.086068"]
    assert 'name="A-eta" value="0.045"' in page
    assert "Each step multiplies the steep axis by 0.1." in page


def test_an_update_holds_the_same_numbers_without_the_page(visit):
    update = visit().get("/lab/results", query_string=DESCENT).text
    assert last_row(update) == ["3.014284", "0.004", "9.086068"]
    assert "<form" not in update


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("loss", "start"),
    [
        (Loss((5,), linear=(0,)), (3,)),
        (Loss((1 / 3, 125), -2, (4, -6), 11), (0.123456789, -400)),
        (Loss((1, 50, 4), linear=(0, 0, 0)), (4, 1, 2)),
    ],
)
def test_a_figures_address_gives_the_lab_exactly_its_numbers(rule, loss, start):
    values = {"eta": 1 / 700, "beta": 0.123, "beta1": 0.85, "beta2": 0.9876, "epsilon": 1e-8}
    optimizer = Optimizer(rule, **{name: values[name] for name in RULES[rule].settings})
    form = LabForm(specs.figure_query(specs.contours(loss, start, [optimizer], 7)))
    experiment = form.experiment
    assert (experiment.loss, experiment.start, experiment.steps) == (loss, start, 7)
    assert experiment.optimizers == {"A": optimizer}
    assert LabForm(form.address()).experiment == experiment


def test_every_familys_link_opens_and_a_traces_table_ends_on_its_key():
    traces = 0
    for family in catalogue.families().values():
        for item in (draw(family, seed) for seed in range(3)):
            if query := specs.lab_query(item):
                assert LabForm(query).errors == {}, family.id
            if family.id.endswith("-trace"):
                traces += 1
                cells = results(**query).rows[int(item.params["steps"])][0][:-1]
                shown = [cell.replace("−", "-") for cell in cells]
                key = [float(exact(entry)) for entry in item.part("w").value]
                assert list(map(float, shown)) == pytest.approx(key, rel=1e-6, abs=1e-12)
    assert traces


@pytest.mark.parametrize(
    ("rule", "eta", "verdict"),
    [
        ("gd", 0.099, "Stable"),
        ("gd", 0.1, "At the bound"),
        ("gd", 0.101, "Unstable"),
        ("gd", 0, "Still"),
        ("momentum-unscaled", 0.18, "Stable"),
        ("momentum-unscaled", 0.19, "At the bound"),
        ("adam", 5, "Adaptive"),
    ],
)
def test_the_bound_is_strict_and_depends_on_the_rule(rule, eta, verdict):
    assert results(**{"A-rule": rule, "A-eta": eta}).paths[0].stability.verdict == verdict


def test_a_run_that_overflows_is_cut_short_beside_one_that_does_not(visit):
    query = DESCENT | {"steps": 200, "C-rule": "gd", "C-eta": 50}
    page = visit().get("/lab", query_string=query).text
    assert "Too large to follow after step 33." in page
    assert last_row(page)[3:] == ["too large"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a1", "0", "a₁ must be at least 1×10⁻⁹."),
        ("w2", "nan", "Start w₂ must be a number."),
        ("w1", '"><b>', "Start w₁ must be a number."),
        ("steps", "201", "Steps must be at most 200."),
        ("steps", "2.5", "Steps must be a whole number."),
        ("B-beta", "1", "Path B: β must be less than 1."),
        ("A-eta", "", "Path A: Rate η must be a number."),
        ("cross", "7", "Tilt c must be smaller in size than 2√(a₁a₂) = 6.325"),
    ],
)
def test_a_bad_value_is_named_and_comes_back_in_its_box(visit, name, text, message):
    reply = visit().get("/lab", query_string={name: text})
    assert reply.status_code == 400
    assert message in reply.text
    assert html.unescape(re.search(f'name="{name}" value="(.*?)"', reply.text)[1]) == text


def test_an_unknown_optimizer_is_refused():
    assert LabForm({"A-rule": "sgd"}).errors == {
        "A-rule": "Path A: choose an optimizer from the list."
    }


def test_a_box_that_is_out_of_use_cannot_cause_an_error():
    assert LabForm({"A-rule": "gd", "A-beta": "7", "a3": "-1", "D-eta": "x"}).errors == {}


def test_the_address_keeps_every_path_switched_off():
    assert LabForm(LabForm({"B-rule": ""}).address()).experiment.optimizers == {}


def test_the_plot_keeps_its_reach_unless_the_start_is_beyond_it():
    assert results(reach=5, w1=1, w2=1).reach == 5
    assert results(reach=5, w1=1, w2=80).reach == 80


def _extremes(control):
    values = (control.low, control.high, 0, 1e-300, -1e-9, 0.999999999, 1, 3)
    return st.sampled_from([str(value) for value in values if _accepts(control, str(value))])


def _accepts(control, text):
    try:
        control.read(text)
    except ValueError:
        return False
    return True


@settings(max_examples=200)
@given(
    st.fixed_dictionaries(
        {"A-rule": st.sampled_from(list(RULES))},
        optional={name: _extremes(each) for name, each in CONTROLS.items() if name[0] not in "BCD"},
    )
)
def test_any_accepted_values_give_a_picture_with_the_start_on_it(query):
    form = LabForm(query)
    assert set(form.errors) <= {"cross"}
    if form.experiment:
        assert all(0 < share < 1 for share in Results(form.experiment).handle)
