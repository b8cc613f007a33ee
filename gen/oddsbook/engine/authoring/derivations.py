"""A chain of algebraic steps, each checked against the one before."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from ..errors import AuthorError
from ..results import DerivationLine, DerivationResult
from .values import require_text


class Derivation:
    """Steps `(expression, reason)`, all equal; or equations, all with the same solutions.

    `given` holds definitions to substitute before a step is checked.
    """

    def __init__(
        self,
        steps: Iterable[tuple[Any, str]],
        caption: str = "",
        given: Mapping[Any, Any] | None = None,
    ) -> None:
        self.steps = [_step(step, number) for number, step in enumerate(steps, 1)]
        if len(self.steps) < 2:
            raise AuthorError("a derivation needs at least two steps")
        if len({expression.is_Equality for expression, _ in self.steps}) > 1:
            raise AuthorError("a derivation's steps must be all expressions or all equations")
        self.caption = require_text(caption, "a caption")
        self.given = dict(given or {})

    def verify(self) -> None:
        from . import algebra

        for number, ((before, _), (after, _)) in enumerate(pairwise(self.steps), 2):
            if fault := algebra.fault_in_step(before, after, self.given):
                raise AuthorError(
                    f"step {number} of the derivation does not follow from step {number - 1}: "
                    f"{fault}\nstep {number - 1}: {before}\nstep {number}: {after}"
                )

    def _result(self) -> DerivationResult:
        self.verify()
        return DerivationResult(self.lines(), self.caption, self.definitions())

    def definitions(self) -> tuple[str, ...]:
        """As TeX. They decide the check, so readers and reviewers get to see them."""
        from sympy import Lambda, latex

        pairs = (
            (name(*value.variables), value.expr) if isinstance(value, Lambda) else (name, value)
            for name, value in self.given.items()
        )
        return tuple(f"{latex(name)} = {latex(value)}" for name, value in pairs)

    def lines(self) -> tuple[DerivationLine, ...]:
        from sympy import latex

        first, second, *rest = (
            DerivationLine(f"{latex(step.lhs)} =", latex(step.rhs), reason)
            if step.is_Equality
            else DerivationLine("=" if index else "", latex(step), reason)
            for index, (step, reason) in enumerate(self.steps)
        )
        if self.steps[0][0].is_Symbol and not first.reason:  # A mere name needs no line to itself.
            return (second._replace(left=f"{first.right} ="), *rest)
        return (first, second, *rest)


def _step(step: object, number: int) -> tuple[Any, str]:
    import sympy

    if not isinstance(step, tuple | list) or len(step) != 2:
        raise AuthorError(f"step {number} must be a pair: (expression, reason)")
    try:
        expression = sympy.sympify(step[0], strict=True)
    except sympy.SympifyError:
        expression = None
    if not isinstance(expression, sympy.Expr | sympy.Equality):
        raise AuthorError(
            f"step {number} must be a SymPy expression or equation, not {step[0]!r}"
            " (an Eq that SymPy has already decided needs evaluate=False)"
        )
    return expression, require_text(step[1], f"the reason for step {number}")
