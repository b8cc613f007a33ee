from fractions import Fraction

import pytest

from oddsbook.engine.errors import AuthorError
from oddsbook.engine.pages.directives import parse_directive


def test_reads_a_call_and_its_format():
    directive = parse_directive(' a.b.c( -1, "x) as y", k = [1, {2: None}] )  as  +.2% ')
    assert (directive.call.module, directive.call.function) == ("a.b", "c")
    assert directive.call.args == (-1, "x) as y")
    assert directive.call.kwargs == {"k": [1, {2: None}]}
    assert str(directive) == "a.b.c(-1, 'x) as y', k=[1, {2: None}]) as +.2%"


def test_reads_fields():
    directive = parse_directive('a.b(1) . best[ "x as y" ][1 / 3, -2].k as odds')
    assert directive.call == parse_directive("a.b(1)").call
    assert [pick.key for pick in directive.picks] == ["best", "x as y", (Fraction(1, 3), -2), "k"]
    assert str(directive) == "a.b(1).best['x as y'][(1/3, -2)].k as odds"
    assert parse_directive(str(directive)) == directive
    assert parse_directive("a.b()['k'].table").name == "a.b.k.table"


def test_equal_values_of_different_types_are_different_calls():
    assert len({parse_directive(f"a.b({value})") for value in ("1", "1.0", "True", "'1'")}) == 4


@pytest.mark.parametrize(
    ("typed", "uniform", "value"),
    [
        ("1 / 3", "1/3", Fraction(1, 3)),
        ("-1/3", "-1/3", Fraction(-1, 3)),
        ("-(1/3)", "-1/3", Fraction(-1, 3)),
        ("1/-3", "-1/3", Fraction(-1, 3)),
        ("4/2", "4/2", Fraction(2)),
        ('"1/3"', "'1/3'", "1/3"),
        ("[1/3,(2/3,)]", "[1/3, (2/3,)]", [Fraction(1, 3), (Fraction(2, 3),)]),
        ("{1/2:{-1/4}}", "{1/2: {-1/4}}", {Fraction(1, 2): {Fraction(-1, 4)}}),
    ],
)
def test_fractions(typed, uniform, value):
    call = parse_directive(f"a.b({typed}, p={typed}) as .2f").call
    assert repr((call.args, call.kwargs)) == repr(((value,), {"p": value}))
    assert call.text == f"a.b({uniform}, p={uniform})"
    assert parse_directive(call.text).call == call


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "cannot read"),
        ("a.b(", "cannot read"),
        ("a.b()\na.c()", "cannot read"),
        ("a.b(" + "[" * 5000 + "]" * 5000 + ")", "cannot read"),
        ("a.b", "not a directive"),
        ("b()", "not a directive"),
        ("a.b().c()", "not a directive"),
        ("a.b().c[0].d()", "calls nothing else"),
        ("a.b.c[0]", "not a directive"),
        ("a.b().__class__", "private"),
        ("a.b()[k]", "the key k is not a literal"),
        ("a.b()[1:2]", "the key 1:2 is not a literal"),
        ("a.b()[a.c()]", "not a literal"),
        ("a.b()" + ".c" * 5000, "cannot read"),
        ("a.b() + 1", "not a directive"),
        ("a._b()", "private"),
        ("a.b(0.5/3)", "0.5 / 3 is not a literal.*whole numbers"),
        ("a.b(1/2/3)", "not a literal"),
        ("a.b(True/3)", "not a literal"),
        ("a.b(1/3 + 1)", "not a literal"),
        ("a.b({**{}})", "not a literal"),
        ("a.b({[1/3]})", "not a literal"),
        ("a.b([1/0])", "divides by zero"),
        ("a.b(open('x'))", "not a literal"),
        ("a.b(*[1])", "not a literal"),
        ("a.b(**{})", "name each argument once"),
        ("a.b(k=1, k=2)", "name each argument once"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(text, cause):
    with pytest.raises(AuthorError, match=cause):
        parse_directive(text)
