import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.web import mathml
from grader.web.markup import by_shape, latex, markdown, markdown_line, spoken

HTML_TAGS = {"p", "em", "strong", "code", "pre", "a", "span", "div", "wbr", "br", "hr", "ul", "ol"}
HTML_TAGS |= {"li", "h1", "h2", "h3", "blockquote", "table", "thead", "tbody", "tr", "th", "td"}
FRAGMENTS = [
    *("$", "$$", "{", "}", "^", "_", " ", "\n", "\\", "&", "#", "*", "`", '"', ".", ")", "x", "-"),
    *("1", "23", "0.5", r"\frac", r"\sqrt", r"\text{", r"\left(", r"\right)", r"\hat", "'", "="),
    *("<script>", "<img src=x onerror=a>", "&lt;b&gt;", r"\href{javascript:a}{b}", r"\style{a}"),
    *(r"\class{a}", r"\color{red}", r"\hspace{99em}", r"\unicode{3c}", "[a](javascript:b)"),
]
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join)


class Inert(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in HTML_TAGS | mathml.TOKENS | mathml.LAYOUTS | {"math"}
        for name, value in attributes:
            assert name != "style"
            assert not name.startswith("on")
            assert name != "href" or (tag == "a" and not value.startswith("javascript"))
            assert (
                name != "class" or value in ("math-block", "clause", "punctuation") or tag == "code"
            )


@given(texts)
def test_no_text_becomes_markup(text):
    for html in (markdown(text), markdown_line(f"${text}$"), latex(text)):
        Inert().feed(html)


@given(texts)
def test_the_cache_changes_nothing(text):
    assert latex(text) == mathml.typeset(text)


def test_new_numbers_reuse_a_shape():
    rendered = []

    def render(text):
        rendered.append(text)
        return mathml.typeset(text)

    cached = by_shape(render)
    assert cached(r"\sqrt[3]{0.25} + 7") == mathml.typeset(r"\sqrt[3]{0.25} + 7")
    assert cached(r"\sqrt[5]{12} + 1.5") == mathml.typeset(r"\sqrt[5]{12} + 1.5")
    assert len(rendered) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. a\n2. b", "<ol>\n<li>a</li>"),
        ("3. a", '<ol start="3">'),
        ("&#955; is 2", "λ is 2"),
        ("It costs $5, or $6.", "It costs $5, or $6."),
        (r"$\frac 12$", "<mfrac><mn>1</mn><mn>2</mn></mfrac>"),
        ("$x^23$", "<mn>2</mn></msup><mn>3</mn>"),
        ("$a = -2 - 1$", '<mo form="prefix">−</mo><mn>2</mn><mo form="infix">−</mo>'),
        ("$x$, so", '<mtext class="punctuation">,</mtext></math> so'),
        ("$|-2| - 1$", '<mo form="prefix">−</mo><mn>2</mn>'),
        ("$|-2| - 1$", '<mo form="infix">−</mo><mn>1</mn>'),
        ("|a|\n|-:|\n|1|", "<td>1</td>"),
        ("<b>a</b> ![a](http://example.com/a.png)", "&lt;b&gt;a&lt;/b&gt; !<a"),
    ],
)
def test_markdown(text, expected):
    assert expected in markdown(text)


@pytest.mark.parametrize(
    "formula",
    [r"\left( x", "x^", r"\nonsense{x}", r"\def\a{\a\a}\a", "{" * 900 + "x" + "}" * 900],
)
def test_a_bad_formula_is_shown_as_written(formula):
    assert latex(formula) == f"<code>{formula}</code>"


def test_a_long_formula_can_wrap_before_its_relations():
    pieces = latex(r"v' = \beta v + \eta g = 0.5 \cdot 4 + 0.1 \cdot 3 = 2.3").split("<wbr>")
    assert [re.sub("<.*?>", "", piece) for piece in pieces] == [
        "v′=βv+ηg",
        "=0.5·4+0.1·3",
        "=2.3",
    ]


def test_a_line_is_spelled_out_for_a_screen_reader():
    assert spoken(r"**Is** $\hat{m}' = \frac{1}{1 - 0.9^3}$?") == (
        "Is m hat prime = 1 over (1 − 0.9 to the power 3)?"
    )
    assert spoken("$w^{(2)}$") == "w ( 2 )"
