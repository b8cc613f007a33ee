"""A directive: one call with literal arguments, and perhaps a format. Read, never evaluated."""

import ast
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ..errors import AuthorError, shortened

SHAPE = "write one call, such as chapter.function(k=2)"
FORMAT_SUFFIX = re.compile(r"(?<=\))\s+as\s+(?P<spec>[^\s()'\"][^()'\"]*)\Z")


@dataclass(frozen=True)
class Call:
    text: str
    """The call with its spacing and quotes made uniform."""
    name: str = field(compare=False)
    args: tuple[Any, ...] = field(compare=False)
    kwargs: dict[str, Any] = field(compare=False)

    @property
    def module(self) -> str:
        return self.name.rpartition(".")[0]

    @property
    def function(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(frozen=True)
class Directive:
    call: Call
    spec: str = ""

    def __str__(self) -> str:
        return f"{self.call.text} as {self.spec}" if self.spec else self.call.text


def parse_directive(text: str) -> Directive:
    text = text.strip()
    if suffix := FORMAT_SUFFIX.search(text):
        return Directive(_parse_call(text[: suffix.start()]), suffix["spec"])
    return Directive(_parse_call(text))


def _parse_call(text: str) -> Call:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of "\d" in a string.
            node = ast.parse(text, mode="eval").body
            uniform = ast.unparse(_TightFractions().visit(ast.parse(text, mode="eval")))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = getattr(error, "msg", "it is nested too deeply")
        raise AuthorError(
            f"cannot read the directive {shortened(text)!r} ({cause}); {SHAPE}"
        ) from None
    if not isinstance(node, ast.Call) or not re.fullmatch(
        r"\w+(\.\w+)+", name := ast.unparse(node.func)
    ):
        raise AuthorError(f"{shortened(text)!r} is not a directive; {SHAPE}")
    if any(part.startswith("_") for part in name.split(".")):
        raise AuthorError(f"{name} is private: no part of a generator's name starts with _")
    kwargs = {}
    for keyword in node.keywords:
        if keyword.arg is None or keyword.arg in kwargs:
            raise AuthorError(f"{name}: name each argument once, and without **")
        kwargs[keyword.arg] = _literal(keyword.value, name)
    return Call(uniform, name, tuple(_literal(arg, name) for arg in node.args), kwargs)


def _literal(node: ast.expr, name: str) -> Any:
    try:
        return _value(node)
    except ZeroDivisionError:
        fault = "divides by zero"
    except (ValueError, TypeError):
        fault = (
            "is not a literal. Pass a number, a fraction of whole numbers such as 1/3, "
            "a string, a list or the like."
        )
    raise AuthorError(f"{name}: the argument {shortened(ast.unparse(node))} {fault}")


def _value(node: ast.expr | None) -> Any:
    match node:
        case None:
            raise ValueError("** in a dict")
        case ast.List(items):
            return list(map(_value, items))
        case ast.Tuple(items):
            return tuple(map(_value, items))
        case ast.Set(items):
            return set(map(_value, items))
        case ast.Dict(keys, values):
            return dict(zip(map(_value, keys), map(_value, values), strict=True))
    return Fraction(*ratio) if (ratio := _ratio(node)) else ast.literal_eval(node)


def _ratio(node: ast.AST) -> tuple[int, int] | None:
    """The two whole numbers of 1/3, -1/3 or -(1/3), with any sign on the first."""
    match node:
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.BinOp() as inner):
            if ratio := _ratio(inner):
                return -ratio[0] if isinstance(sign, ast.USub) else ratio[0], ratio[1]
        case ast.BinOp(left, ast.Div(), right):
            with suppress(ValueError, TypeError):
                top, bottom = ast.literal_eval(left), ast.literal_eval(right)
                if type(top) is type(bottom) is int:
                    return -top if bottom < 0 else top, abs(bottom)
    return None


class _TightFractions(ast.NodeTransformer):
    """Makes a fraction unparse as people write it, without spaces."""

    def visit(self, node: ast.AST) -> ast.AST:
        ratio = _ratio(node)
        return ast.Name(f"{ratio[0]}/{ratio[1]}") if ratio else self.generic_visit(node)
