from pytest import approx

from grader.classroom.reports import spread


def test_the_figures_of_a_textbook_sample():
    found = spread.of([0.2, 0.4, 0.4, 0.4, 0.5, 0.5, 0.7, 0.9])
    assert (found.mean, found.median, found.standard_deviation) == approx((0.5, 0.45, 0.2))
    assert (found.students, found.lowest, found.highest) == (8, 0.2, 0.9)
    assert found.bands == [0, 0, 1, 0, 3, 2, 0, 1, 0, 1]


def test_a_score_on_a_boundary_is_in_the_band_that_starts_there():
    assert spread.of([0, 0.699999999, 0.69, 1]).bands == [1, 0, 0, 0, 0, 0, 1, 1, 0, 1]


def test_nobody_has_no_spread():
    assert spread.of([]) is None
