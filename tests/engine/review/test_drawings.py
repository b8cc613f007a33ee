import pytest

from oddsbook.engine.review.drawings import compare_drawings
from tests.engine.authoring.test_appearance import drawn


@pytest.mark.parametrize(
    ("code", "old", "new", "notes"),
    [
        ("a.bar([1, 2], {})", "[1, 3]", "[3, 1]", ["Bars: values 1, 3 → 3, 1 (reversed)"]),
        (
            "a.bar(X, np.r_[1, {}, X[2:] / 3], .1)",
            ".5",
            ".6",
            ["Bars: 1 of 9 values changed, first 0.5 → 0.6"],
        ),
        (
            "a.plot(X); a.set(xlim=(1, 9), xscale={})",
            "'linear'",
            "'log'",
            ["x axis: scale linear → log; tick format scalar → log; minor ticks none → yes"],
        ),
        ("a.plot(X); a.set_ylim(0, {})", "1", "2", ["y axis: limits 0 to 1 → 0 to 2"]),
        ("a.set_title({})", "''", "'T'", ["Added title “T”"]),
        (
            "a.set_xticks([0, 1], {})",
            "'ab'",
            "'ac'",
            ["x axis: ticks “a”, “b” → “a”, “c”"],
        ),
        (
            "a.plot(X); a.plot(X ** 2, c={})",
            "'red'",
            "'blue'",
            ["Line 2: colour #ff0000 → #0000ff"],
        ),
        (
            "{}; a.plot([1, 0], 'k')",
            "a.plot([0, 1], 'r')",
            "pass",
            ["Removed line 1: count 2; x range 0 to 1; y range 0 to 1; colour #ff0000"],
        ),
        ("a.plot(X, solid_capstyle={})", "'butt'", "'round'", ["Line: drawn differently"]),
        (
            "a.plot(X); a.plot(X[::-1], zorder={})",
            "1",
            "2",
            ["Something drawn changed; compare the pictures"],
        ),
    ],
)
def test_a_change_is_said_in_words_and_nothing_else_is(code, old, new, notes):
    before, after = (drawn(code.format(each)) for each in (old, new))
    assert compare_drawings(before, after) == notes
    assert compare_drawings(after, after) == []
