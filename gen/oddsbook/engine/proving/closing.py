"""Closed forms for sums, products, integrals and limits, right at every allowed point."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import sympy

from ..errors import AuthorError
from . import limits, numerics, series
from .effort import attempt
from .logic import (
    APPLICATIONS,
    INFINITIES,
    NOT_NUMBERS,
    OPERATORS,
    Expression,
    Point,
    Statement,
    is_general,
    mapped,
    outermost,
    related,
    unknowns,
)
from .points import fails_at, holds_at, substituted, value_at
from .reading import Index, Reader, span
from .settings import Setting
from .wording import at, plain

LARGEST_SWEPT = 100
CHECKS = 6
"""How many points a closed form is tried at."""


class NoValueError(AuthorError):
    """A series, integral or limit that is not known to converge."""


@lru_cache(maxsize=1024)
def closed(x: Expression, setting: Setting) -> Expression:
    """What has no closed form stays as it is, provided that it has a value."""
    if isinstance(x, sympy.Piecewise):
        return _piecewise(x, setting)
    if not x.has(*OPERATORS, sympy.Piecewise) or x.is_Matrix:
        return x
    if isinstance(x, OPERATORS):
        return _operator(x, setting)
    parts = [closed(part, setting) for part in x.args]
    value = x.func(*parts)
    if any(p in INFINITIES for p in parts) and not ((x.is_Add or x.is_Mul) and value in INFINITIES):
        raise NoValueError(f"{plain(x)} has no value, since part of it is infinite")
    return value


def closed_statement(statement: Statement, setting: Setting) -> Statement:
    return mapped(statement, lambda side: closed(side, setting))


def _piecewise(x: Expression, setting: Setting) -> Expression:
    pieces = []
    for piece, condition in x.args:
        if setting.entails(condition):
            pieces.append((closed(piece, setting), sympy.true))
            break
        if not setting.entails(~condition):
            pieces.append((closed(piece, setting.given(condition)), condition))
            setting = setting.given(~condition)
    return sympy.Piecewise(*pieces)


def _operator(x: Expression, setting: Setting) -> Expression:
    if isinstance(x, sympy.Limit):
        body = closed(x.args[0], setting).replace(sympy.binomial, _multiplied_out)
        return _limit(sympy.Limit(body, *x.args[1:]), setting)
    body, k, low, high = outermost(x)
    term = closed(body, setting.given(span(x.func, k, low, high)))
    if term.has(*INFINITIES) and not term.has(*OPERATORS):
        raise NoValueError(f"{plain(x)} has infinite terms")
    x = x.func(term, (k, low, high))
    if not isinstance(x, OPERATORS):  # SymPy has moved a Piecewise outside.
        return closed(x, setting)
    if is_general(x):
        return _term_by_term(x, setting) if _splits(x) else _scaled(x)
    if isinstance(x, sympy.Integral):
        return _integral(x, setting)
    if low.is_infinite or high.is_infinite:
        return _series(x, setting)
    return _finite(x, setting)


def _finite(x: Expression, setting: Setting) -> Expression:
    term, (k, low, high) = x.function, x.limits[-1]
    if (high - low).is_Integer and (form := attempt(_written_out, x)) is not None:
        return form
    if (form := _generated(x, setting)) is not None:
        return form
    if isinstance(x, sympy.Product):
        x = x.func(sympy.factor(x.function), *x.limits)
    if _can_sweep(term, k) and (form := _by_sympy(x, setting)) is not None:
        return form
    is_fraction = isinstance(x, sympy.Sum) and len(x.limits) == 1 and term.is_rational_function(k)
    if is_fraction and _can_sweep(term, k):  # SymPy adds up 1/j, and not 1/(n - k).
        j = Index(k.name, integer=True, positive=True)
        backwards = sympy.Sum(term.xreplace({k: high + 1 - j}), (j, 1, high + 1 - low))
        if (form := _by_sympy(backwards, setting)) is not None:
            return form
    return _term_by_term(x, setting) if _splits(x) else x


def _multiplied_out(top: Expression, bottom: Expression) -> Expression:
    return sympy.expand_func(sympy.binomial(top, bottom))


def _scaled(x: Expression) -> Expression:
    scale, term = x.function.as_independent(*x.variables, as_Add=False)
    return scale * x.func(term, *x.limits)


def _splits(x: Expression) -> bool:
    term = sympy.expand_mul(x.function) if x.has(*APPLICATIONS) else x.function
    return isinstance(x, sympy.Sum) and bool(term.is_Add)


def _term_by_term(x: Expression, setting: Setting) -> Expression:
    parts = sympy.expand_mul(x.function).args
    return closed(sympy.Add(*(x.func(part, *x.limits) for part in parts)), setting)


def _written_out(x: Expression) -> Expression:
    *inner, (k, low, high) = x.limits
    if high - low > 2000 or inner:
        return substituted(x, {})
    terms = (x.function.xreplace({k: low + i}) for i in range(high - low + 1))
    return sympy.Add(*terms) if isinstance(x, sympy.Sum) else sympy.Mul(*terms)


def _generated(x: Expression, setting: Setting) -> Expression | None:
    if not isinstance(x, sympy.Sum) or len(x.limits) > 1:
        return None
    found = attempt(series.by_generating_function, x.function, *x.limits[0])
    if not found or not setting.entails(found[1]):
        return None
    return found[0] if _is_right(x, found[0], setting, _first_points(x, setting, 2)) else None


def _series(x: Expression, setting: Setting) -> Expression:
    if (form := _generated(x, setting)) is not None:
        return form
    term, (k, low, _) = x.function, x.limits[-1]
    is_plain = isinstance(x, sympy.Sum) and len(x.limits) == 1 and not low.is_infinite
    tail = attempt(series.tail, term, k) if is_plain else None
    late = setting.given(related(k, ">", low + 9))
    if tail and setting.entails(tail.grows):
        for sign, infinity in zip("><", INFINITIES, strict=True):
            if late.entails(related(term, sign)):
                return infinity
    if setting.entails(tail.converges) if tail else x.is_number and attempt(x.is_convergent):
        form = _by_sympy(x, setting)
        return _named(x) if form is None else form
    if not tail and _splits(x):
        return _term_by_term(x, setting)
    raise NoValueError(_divergence(x, tail.converges if tail else sympy.true, setting))


def _named(x: Expression) -> Expression:
    """A constant in place of a series of numbers, which SymPy would add up just to sort it."""
    if not (x.is_number and isinstance(x, sympy.Sum)):
        return x
    scale, term = x.function.as_coeff_Mul()
    name = str(sympy.Sum(term, *x.limits).as_dummy())
    return scale * sympy.Function(name, real=term.is_real or None)()


def _divergence(x: Expression, converges: Statement, setting: Setting) -> str:
    for point in setting.points(denying=converges):
        if holds_at(converges, point) is False:
            advice = " Rule that out with assume=[…]." if point else ""
            return f"{at(point)}{plain(x)} fails the test for convergence.{advice}"
    return (
        f"the build cannot tell whether {plain(x)} converges. Bound its symbols with assume=[…], "
        "or state the claim for a partial sum."
    )


def _integral(x: Expression, setting: Setting) -> Expression:
    if (form := _by_sympy(x, setting)) is not None:
        return form
    k, low, high = x.limits[-1]
    y = sympy.Dummy(real=True)  # Unlike the index, it may be at either end.
    closure = setting.given(related((y - low) * (y - high), "<="))
    if not x.has(*INFINITIES) and is_defined(x.function.xreplace({k: y}), closure):
        return x
    raise NoValueError(f"SymPy finds no value for {plain(x)} that holds for all allowed values")


def _limit(x: Expression, setting: Setting) -> Expression:
    """SymPy's answer is for parameters in general, so each special case is worked out afresh."""
    factors = attempt(limits.critical_factors, x)
    if factors is None or (form := _by_sympy(x, setting)) is None:
        raise NoValueError(f"SymPy finds no value for {plain(x)} that holds for all allowed values")
    for factor in factors:
        if not (setting.entails(related(factor, "!=")) or _holds_where(factor, x, form, setting)):
            raise NoValueError(
                f"{plain(x)} may change where {plain(factor)} is 0. Rule that out with assume=[…]."
            )
    return form


def _holds_where(zero: Expression, x: Expression, form: Expression, setting: Setting) -> bool:
    case = Setting().given(related(zero, "=="))
    special = x.xreplace(case.solved)
    if not case.solved or special.has(sympy.zoo, sympy.nan):
        return False
    value = closed(special, setting.given(*case.premises))
    return bool(attempt(sympy.cancel, value - form.xreplace(case.solved)) == 0)


def _by_sympy(x: Expression, setting: Setting) -> Expression | None:
    there = setting.sharpened(x)
    back = {new: old for old, new in there.items()}
    if isinstance(x, sympy.Limit):
        for p in setting.chances(x):
            odds = sympy.Dummy(positive=True)
            there[p], back[odds] = 1 / (1 + odds), 1 / p - 1
    form = attempt(lambda: x.xreplace(there).doit().xreplace(back))
    if form is not None and form.has(sympy.Piecewise):
        form = _chosen(form, setting)
    if form in INFINITIES and not isinstance(x, sympy.Sum | sympy.Product):
        return form if x.is_number else None
    if form is None:
        return None
    is_risky = _is_finite(x) and not x.function.is_polynomial(x.limits[-1][0])
    points = _sweep(x, setting) if is_risky else _first_points(x, setting, CHECKS)
    return form if _is_right(x, form, setting, points) else None


def _chosen(form: Expression, setting: Setting) -> Expression:
    """Without the pieces that the setting rules out."""

    def choose(*pieces: Expression) -> Expression:
        possible = [(x, holds) for x, holds in pieces if not setting.entails(~holds)]
        return sympy.Piecewise(*((x, setting.entails(holds) or holds) for x, holds in possible))

    return form.replace(sympy.Piecewise, choose)


def _is_right(x: Expression, form: Expression, setting: Setting, points: Iterable[Point]) -> bool:
    """Whether the form is defined wherever it must be, and none of the points tells against it."""
    if form.has(*OPERATORS, *NOT_NUMBERS) or not is_defined(form, setting):
        return False
    if _is_finite(x):
        return not any(fails_at(related(x, "==", form), point) for point in points)
    values = ((point, value_at(form, point)) for point in points)
    return all(v is None or numerics.agrees(x, v, point) is not False for point, v in values)


def _is_finite(x: Expression) -> bool:
    return isinstance(x, sympy.Sum | sympy.Product) and not x.has(*INFINITIES)


def _first_points(x: Expression, setting: Setting, count: int) -> list[Point]:
    points = (
        p for p in setting.points(x) if all(abs(value) <= 2 * LARGEST_SWEPT for value in p.values())
    )
    return list(islice(points, count if unknowns(x) else 1))


def _can_sweep(term: Expression, k: Expression) -> bool:
    """Not if the term has several integers of its own, or a function of a large one."""
    varying = term.as_independent(k, as_Add=False)[1]
    counts = [symbol for symbol in unknowns(varying) if symbol.is_integer and symbol != k]
    numbers = sympy.Tuple(*varying.atoms(sympy.Function)).atoms(sympy.Integer)
    is_small = len(counts) < 2 and all(abs(number) <= LARGEST_SWEPT for number in numbers)
    return is_small or bool(term.is_polynomial(k))


def _sweep(x: Expression, setting: Setting) -> Iterator[Point]:
    """SymPy's formula for a sum is for integers in general, and may fail at some.

    Those are small, or near a number in the sum, or where two integers meet.
    """
    points = _first_points(x, setting, 2 * CHECKS)
    yield from points
    counts = [symbol for symbol in unknowns(x) if symbol.is_integer]
    numbers = {abs(int(c)) for c in x.atoms(sympy.Integer) if abs(c) <= LARGEST_SWEPT}
    near = {times * c + step for c in numbers for times in (1, 2) for step in (-1, 0, 1)}
    for value in sorted({*range(12), *near}):
        for group in dict.fromkeys([*zip(counts), tuple(counts)]):
            for start in points[-1:]:
                if setting.allows(point := start | dict.fromkeys(group, sympy.S(value))):
                    yield point


def is_defined(x: Expression, setting: Setting) -> bool:
    reader = Reader({}, {}, is_real=False)
    reader.read(x)
    return all(setting.entails(need.condition) for need in reader.requirements)
