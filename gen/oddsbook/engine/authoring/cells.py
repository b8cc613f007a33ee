"""Single values from Python, NumPy, SymPy and mpmath, as the engine's own."""

from dataclasses import replace
from itertools import islice
from typing import Any

from .. import limits
from ..errors import AuthorError, shortened
from ..numbers import Real, is_too_long
from ..results import Cell, Scalar, number_cell
from .reals import as_number, constant_value
from .values import Markdown, require_text
from .values import is_from as is_from


def truth(value: Any) -> bool | None:
    """The value of a Python, NumPy or SymPy Boolean; None for anything else."""
    names = ("bool", "bool_", "BooleanTrue", "BooleanFalse")
    return bool(value) if type(value).__name__ in names else None


def scalar(value: Any) -> Scalar | None:
    """The value as the engine holds it; None if it is of no type that fits in a cell."""
    if isinstance(value, str):
        text = require_text(value, "text")
        return Scalar(Cell("markdown" if isinstance(value, Markdown) else "text", text))
    if (answer := truth(value)) is not None:
        return Scalar(Cell("text", "yes" if answer else "no"))
    if (number := as_number(value)) is not None:
        if number != number:
            raise AuthorError("the value is NaN (in a table, None makes an empty cell)")
        if isinstance(number, Real) and is_from(value, "sympy") and number.noise:
            # SymPy's Float is as brief as a float, but takes formats as a Decimal does.
            return Scalar(number_cell(number), replace(number, noise=0))
        return Scalar(number=number)
    return _formula(value) if is_from(value, "sympy") else None


def _formula(expression: Any) -> Scalar:
    import sympy

    from .tex import latex

    if excess := _excess(expression):
        if (number := constant_value(expression)) is None:
            raise AuthorError(f"the formula is past the limit of {excess}")
        return Scalar(number=number)  # A format can still show it.
    if hasattr(expression, "has") and expression.has(sympy.nan, sympy.zoo):
        raise AuthorError(f"the value is undefined: {shortened(str(expression))}")
    return Scalar(Cell("formula", str(expression), latex(expression)), constant_value(expression))


def _excess(expression: Any) -> str:
    """The limit that a formula is sure to break, found before the slow work of printing it."""
    import sympy

    most = 2 * limits.FORMULA_CHARACTERS  # Two atoms may make one character, as a root's 1/2 does.
    too_many = f"{limits.FORMULA_CHARACTERS:,} characters"
    if isinstance(expression, sympy.MatrixBase):
        if len(expression) > most:
            return too_many
        expression = expression.flat()
    parts = sympy.preorder_traversal(expression)
    atoms = list(islice((x for x in parts if isinstance(x, sympy.Atom)), most + 1))
    if any(isinstance(x, sympy.Rational) and is_too_long(x.p, x.q) for x in atoms):
        return f"{limits.NUMBER_DIGITS:,} digits in one number"
    return too_many if len(atoms) > most else ""
