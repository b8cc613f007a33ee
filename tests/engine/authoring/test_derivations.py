import pytest
from sympy import (
    Eq,
    Function,
    Lambda,
    Ne,
    Rational,
    Sum,
    binomial,
    catalan,
    cos,
    log,
    oo,
    sin,
    sqrt,
    symbols,
)

from oddsbook import Derivation
from oddsbook.engine.errors import AuthorError

x, y = symbols("x y")
r = symbols("r", real=True)
p = symbols("p", positive=True)
i, k = symbols("i k", integer=True, nonnegative=True)
f = Function("f")


def verify(*steps, **options):
    derivation = Derivation([(step, "why") for step in steps], **options)
    derivation.verify()
    return derivation.lines()


@pytest.mark.parametrize(
    "steps",
    [
        ((x + y) ** 2, x**2 + 2 * x * y + y**2),
        (sin(x) ** 2 + cos(x) ** 2, 1),
        (Sum(i, (i, 0, k)), k * (k + 1) / 2),
        (binomial(2 * k, k) - binomial(2 * k, k + 1), catalan(k)),
        (sqrt(p**2), p),
        (sqrt(1 - 4 * p * (1 - p)), abs(2 * p - 1)),
        (0.5 * x, x / 2),
        (Eq(2 * x + 1, 5), Eq(2 * x, 4), Eq(x, 2)),
        (Eq(2 - 1 / x, Rational(1, 2)), Eq(3 * x, 2)),
        (Eq(p**2, 4), Eq(p, 2)),
        (Eq(x / p, y), Eq(x, p * y)),
        (Eq(2**r, 8), Eq(r, 3)),
        (1 - 2 * r < 0, r > Rational(1, 2)),
    ],
)
def test_sound_steps_pass(steps):
    assert len(verify(*steps)) == len(steps)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (((x + 1) ** 2, x**2 + 2 * x + 1, x**2 + 1), "step 3 .* from step 2: at x = 1, 4 is not 2"),
        ((sqrt(r**2), r), "at r = -1"),
        ((Rational(1, 3), 0.333), "is not"),
        ((x, x + Rational(1, 10**60)), "is not"),
        ((f(x), f(y)), "neither confirm nor refute"),
        ((Eq(2 * x, 4), Eq(x, 3)), "at x = 2, step 1 holds and step 2 does not"),
        ((Eq(r**2, r), Eq(r, 1)), "at r = 0, step 1 holds"),
        ((Eq(x * y, y), Eq(x, 1)), "y = 0, step 1 holds"),
        ((Eq((x**2 - 1) / (x - 1), 2), Eq(x + 1, 2)), "step 1 is undefined"),
        ((Eq(x + 1 / (x - 1), 1 + 1 / (x - 1)), Eq(x, 1)), "step 1 is undefined"),
        ((Eq(x + log(x), log(x)), Eq(x, 0)), "at x = 0, step 2 holds and step 1 is undefined"),
        ((Eq(1, 3, evaluate=False), Eq(2, 5, evaluate=False)), "step 1 .* not shown to hold"),
        ((Eq(x + 1, x, evaluate=False), Eq(1, 0, evaluate=False)), "step 1 .* has no solution"),
        ((Eq(x**3, 1), Eq(x, 1)), r"sqrt\(3\)\*I"),
        ((Eq(sin(r), 0), Eq(r, 0)), "at r = pi"),
        ((r * y < y, r < 1), "step 2 holds|step 1 holds"),
        ((x,), "at least two"),
        ((x, Eq(x, 1)), "all expressions or all equations"),
        ((x, "x"), "must be a SymPy expression"),
    ],
)
def test_unsound_steps_fail(steps, cause):
    with pytest.raises(AuthorError, match=cause):
        verify(*steps)


def test_a_definition_may_hold_a_sum_that_has_no_closed_form():
    total = Sum(catalan(i) * p**i / (i + 3), (i, 0, k))
    for given in ({f(k): total}, {f: Lambda(k, total)}):
        assert len(verify(f(k), total, given=given)) == 2


def test_definitions_are_substituted():
    given = {f: Lambda(x, y * x), y: 2}
    assert verify(f(3), 6, given=given)[1] == ("=", "6", "why")
    assert Derivation([(f(3), ""), (6, "")], given=given).definitions() == (
        r"f{\left(x \right)} = x y",
        "y = 2",
    )
    with pytest.raises(AuthorError, match="6 is not 7"):
        verify(f(3), 7, given=given)


@pytest.mark.parametrize("kind", [{}, {"real": True}])
def test_a_step_may_divide_by_what_is_assumed_not_to_be_zero(kind):
    a, b, c, d, q = symbols("a b c d q", **kind)
    spread = a - b - c + d
    steps = (
        Eq(q * a + (1 - q) * c, q * b + (1 - q) * d),
        Eq(q * spread, d - c),
        Eq(q, (d - c) / spread),
    )
    assert len(verify(*steps, assume=[Ne(spread, 0)])) == 3
    with pytest.raises(AuthorError, match="step 2 holds and step 3 is undefined"):
        verify(*steps, assume=[Ne(a, c)])


def test_a_step_shows_its_sign():
    steps = [(y, ""), (r**2, "", "<="), (r, "", "<"), (r * 1, "")]
    lines = Derivation(steps, given={y: r**3}, assume=[r > 0, r < 1])._result().lines
    assert [line.left for line in lines] == [r"y \le", "<", "="]


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([(r, ""), (r**2, "", "<=")], "at r = 1/3, 1/3 is not <= 1/9"),
        ([(r, ""), (abs(r), "", "<")], "at r = 0, 0 is not < 0"),
        ([(r, ""), (r + 1, "", "<="), (r, "", ">=")], "both rises and falls"),
        ([(r, "", "<"), (r + 1, "")], "belongs on step 2"),
        ([(r, ""), (r + 1, "", "≤")], "the sign of step 2 must be"),
        ([(Eq(r, 1), ""), (Eq(r, 2), "", "<")], "only a step that is an expression"),
        ([(0, ""), (1 / r**2, "", "<")], "at r = 0, .* is undefined"),
    ],
)
def test_unsound_signs_fail(steps, cause):
    with pytest.raises(AuthorError, match=cause):
        Derivation(steps).verify()


@pytest.mark.parametrize(
    ("steps", "options", "cause"),
    [
        ((x, x + 1), {"given": {x: x + 1}}, "circular"),
        ((x, y + 1), {"given": {x: y, y: x + 1}}, "circular"),
        ((sqrt(p**2), -1), {"given": {p: -1}}, "against what p declares"),
        ((2, 5), {"given": {2: 5}}, "nothing satisfies"),
        ((r, 2), {"given": {r: 2}, "assume": [r > 3]}, "nothing satisfies"),
        ((f(x), 1), {"given": {f(x): 1, f(y): 2}, "assume": [Eq(x, y)]}, "nothing satisfies"),
        ((x / y, 1), {"given": {x: 0, y: 0}}, "1/y is undefined"),
        ((x - y, 0), {"given": dict.fromkeys((x, y), Sum((-1) ** i, (i, 0, oo)))}, "convergence"),
        (
            (Eq(y, Sum(i, (i, 1, 6)) / 7), Eq(y, 10)),
            {"given": {y: Rational(7, 2)}},
            "not shown to hold",
        ),
    ],
)
def test_what_is_given_must_make_sense(steps, options, cause):
    with pytest.raises(AuthorError, match=cause):
        verify(*steps, **options)


def test_the_opening_definition_is_not_repeated():
    given = {y: x + x**2, x: 2}
    result = Derivation([(y, ""), (x + x**2, "why"), (6, "why")], given=given)._result()
    assert result.further_definitions == ("x = 2",)
