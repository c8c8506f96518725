import html
import io
import re
from fractions import Fraction
from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.errors import Invalid
from grader.exchange.banks.bank import Bank, Source
from grader.marking import read
from problems import catalogue, drawing
from problems.item import Choice, Item, Mistake, Part, Variable
from problems.options import DrawOptions
from problems.precision import precision_asked
from problems.tolerance import EXACT, Tolerance
from tests.support.moodle import read_bank


def exported(draw, count=1, title="Bank"):
    """The category as Moodle reads it, and the different items that were drawn for it."""
    drawn, file = {}, io.BytesIO()

    def recording(seed):
        item = draw(seed)
        drawn.setdefault((item.prompt, repr(item.figures)), item)
        return item

    [reported] = Bank(title, [Source("Family", recording)], count, seed=1).write(file)
    [category] = read_bank(file.getvalue())
    assert all(note in html.unescape(category.description) for note in reported.notes)
    return category, list(drawn.values())


def of_family(family_id, count, **options):
    family = catalogue.family(family_id)
    return exported(partial(drawing.draw, family, options=DrawOptions(**options)), count)


def made_of(*parts, prompt="Why?"):
    item = Item(family="f", title="T", params={}, prompt=prompt, parts=parts, solution=("So.",))
    return lambda seed: item


def floats(value):
    return [float(Fraction(entry)) for entry in value]


def check_numbers(part, tolerance, fields):
    key = floats(part.value)
    margins = part.margins(tolerance, tuple(map(Fraction, part.value)))
    for field, entry, margin in zip(fields, key, map(float, margins), strict=True):
        assert field.typed(entry).fraction == 1
        if part.form != "range" and margin:
            for side in (-1, 1):
                assert field.typed(entry + side * margin * 0.999).fraction == 1
                assert field.typed(entry + side * margin * 1.03).fraction == 0
            assert field.typed(precision_asked(part, tolerance).round(entry)).fraction == 1
    for mistake in part.mistakes:
        marked = [f.typed(entry) for f, entry in zip(fields, floats(mistake.value), strict=True)]
        failed = [html.unescape(answer.feedback) for answer in marked if not answer.fraction]
        assert failed, mistake.id
        assert all(mistake.message in feedback for feedback in failed), mistake.id


def check_choices(part, field, question):
    ids = [choice.id for choice in part.choices]
    assert field.ticked(map(ids.index, part.value)) == 1
    for mistake in part.mistakes:
        chosen = mistake.typed.split(",") if part.kind == "select" else mistake.value
        assert field.ticked(map(ids.index, chosen)) < 1
        said = [question.solution, *(field.answers[ids.index(each)].feedback for each in chosen)]
        assert mistake.message in html.unescape("".join(said))


def check_formula(part, field):
    def offered(typed):
        latex = f"= {read(part, typed).latex}\\)"
        [answer] = (each for each in field.answers if html.unescape(each.text).endswith(latex))
        return answer

    assert [answer for answer in field.answers if answer.fraction] == [offered(part.key)]
    for mistake in part.mistakes:
        assert html.unescape(offered(mistake.typed).feedback) == mistake.message


def check(item, question):
    fields, worths = iter(question.fields), set()
    for part in item.parts:
        theirs = [next(fields)]
        if theirs[0].kind == "NUMERICAL":
            theirs += [next(fields) for _ in part.value[1:]]
            check_numbers(part, item.tolerance, theirs)
        elif part.kind == "expression":
            check_formula(part, *theirs)
        elif part.choices:
            check_choices(part, *theirs, question)
        else:
            assert item.tolerance == EXACT
        worths.add(sum(field.weight for field in theirs))
    assert len(worths) == 1 and next(fields, None) is None

    assert question.solution.count("<li>") == len(item.solution)
    assert "$" not in question.text + question.solution
    for tag, text, figures in (
        ("questiontext", question.text, item.figures),
        ("generalfeedback", question.solution, item.solution_figures),
    ):
        names = re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', text)
        images = [ElementTree.fromstring(question.files[tag][name]) for name in names]
        assert [image.tag.endswith("svg") for image in images] == [True] * len(figures)


@pytest.mark.parametrize("family_id", catalogue.families())
@pytest.mark.parametrize(
    "options",
    [{}, {"steps": True}, {"tolerance": Tolerance("decimals", "4")}],
    ids=["usual", "steps", "decimals"],
)
def test_every_key_passes_and_every_mistake_fails(family_id, options):
    category, items = of_family(family_id, 8, **options)
    assert len(category.questions) == 8
    for item, question in zip(items, category.questions, strict=True):
        check(item, question)


def test_variants_differ_even_where_a_family_has_few():
    category, _ = of_family("bias-correction", 150)
    assert len({question.text for question in category.questions}) == 150


def test_an_exact_key_that_is_no_short_decimal_is_posed_as_a_choice():
    category, _ = of_family("stability-bound", 5, pinned={"a": ["3", "27"]}, tolerance=EXACT)
    [question] = category.questions
    rate, kappa = sorted(question.fields, key=lambda field: field.kind)
    assert [answer.text for answer in rate.answers if "0.037" in answer.text and answer.fraction]
    assert (kappa.typed(9).fraction, kappa.typed(9.0000001).fraction) == (1, 0)
    assert "Part eta_max is posed as multiple choice" in category.description
    assert "Only 1 different variant" in category.description
    assert "Fractions and roots" not in question.text


@pytest.mark.parametrize("closed", [(False, False), (True, False), (False, True), (True, True)])
def test_a_range_keeps_each_end_open_or_closed(closed):
    part = Part(
        id="p", kind="number", form="range", value=("1/2",), bounds=("1/3", "2/3"), closed=closed
    )
    [field] = exported(made_of(part))[0].questions[0].fields
    assert (field.typed(1 / 3).fraction, field.typed(2 / 3).fraction) == closed
    assert [field.typed(x).fraction for x in (0.33333, 0.33334, 0.66666, 0.66667)] == [0, 1, 1, 0]


def test_a_formula_with_nothing_to_choose_from_is_left_out_by_name():
    formula = Part(id="rule", kind="expression", key="2*t", variables=(Variable("t", 1, 2),))
    category, _ = exported(made_of(formula, Part(id="n", kind="number", value=("2",))))
    assert len(category.questions[0].fields) == 1
    assert "Part rule is left out" in category.description
    with pytest.raises(Invalid, match=r"nothing to export\. Part rule is left out"):
        exported(made_of(formula))


def test_ticking_everything_earns_nothing_and_a_missed_statement_is_explained():
    missed = Mistake(id="m", summary="", message="Look again.", value=("a",), typed="b")
    choices = tuple(Choice(each, each) for each in "abc")
    part = Part(id="p", kind="select", value=("a", "b"), choices=choices, mistakes=(missed,))
    [question] = exported(made_of(part))[0].questions
    assert [question.fields[0].ticked(each) for each in ([0, 1], [0, 1, 2], [1])] == [1, 0, 0.5]
    assert "Look again." in question.solution


PIECES = [*"{}#~\\&<>=%/\"' x", "{1:NUMERICAL:=1}", "{#1}", "{:SA:", "]]>", "&#126;", "<b>", "&lt;"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_a_teachers_text_stays_text(text):
    literal = re.sub(r"[^\w\s]", r"\\\g<0>", text).strip()
    mistake = Mistake(id="m", summary="", message=text, value=("b",))
    choices = (Choice("a", literal), Choice("b", f"${text}x$"))
    part = Part(
        id="p", kind="choice", question=literal, value=("a",), choices=choices, mistakes=(mistake,)
    )
    category, _ = exported(made_of(part, prompt=literal), title=text)
    [question] = category.questions
    [field] = question.fields
    right, wrong = field.answers
    assert category.path[2:] == [text.strip(), "Family"]
    assert (html.unescape(right.text), html.unescape(wrong.feedback)) == (text.strip(), text)
    assert html.unescape(question.text).startswith(f"<p>{text.strip()}</p>")
    assert "<" not in right.text + wrong.text + wrong.feedback
    assert set(re.findall(r"</?(\w+)", question.text)) == {"p", "div"}
    assert not re.search(r"\{[^}]*<[^}]*\}", question.text.replace("{#1}", ""))


def test_a_character_that_xml_cannot_hold_does_not_spoil_the_file():
    draw = made_of(Part(id="p", kind="number", value=("1",)), prompt="a\x0b\x01b")
    assert "a\ufffd\ufffdb" in exported(draw)[0].questions[0].text
