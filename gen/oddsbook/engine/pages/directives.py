"""A directive: a call with literal arguments, perhaps with fields and a format. Never evaluated."""

import ast
import copy
import functools
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from ..errors import AuthorError, shortened

SHAPE = "write one call, such as chapter.function(k=2)"
FORMAT_SUFFIX = re.compile(r"(?<=[\w)\]])\s+as\s+(?P<spec>[^\s()'\"][^()'\"]*)\Z")


@dataclass(frozen=True, order=True)
class Pick:
    """One step into a call's value: .best or ['k']."""

    text: str
    key: Any = field(compare=False)

    @property
    def is_attribute(self) -> bool:
        return self.text.startswith(".")


Picks = tuple[Pick, ...]


@dataclass(frozen=True)
class Call:
    text: str
    """The call with its spacing and quotes made uniform."""
    name: str = field(compare=False)
    args: tuple[Any, ...] = field(compare=False)
    kwargs: dict[str, Any] = field(compare=False)
    wanted: tuple[Picks, ...] = field(default=((),), compare=False)
    """The parts of its value that are to be shown. With no picks, that is the whole."""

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
    picks: Picks = ()

    @property
    def source(self) -> str:
        """All but its format."""
        return self.call.text + "".join(pick.text for pick in self.picks)

    @property
    def name(self) -> str:
        """What links call its result, unless its fence says otherwise."""
        words = (str(pick.key) for pick in self.picks)
        return ".".join([self.call.name, *(word for word in words if re.fullmatch(r"\w+", word))])

    def __str__(self) -> str:
        return f"{self.source} as {self.spec}" if self.spec else self.source


def calls_for(directives: Iterable[Directive]) -> list[Call]:
    """Each call once, so that all that is picked from its value comes from one run."""
    wanted: dict[Call, set[Picks]] = defaultdict(set)
    for directive in directives:
        wanted[directive.call].add(directive.picks)
    return [replace(call, wanted=tuple(sorted(picks))) for call, picks in wanted.items()]


@functools.lru_cache(maxsize=4096)
def parse_directive(text: str) -> Directive:
    text, spec = text.strip(), ""
    if suffix := FORMAT_SUFFIX.search(text):
        text, spec = text[: suffix.start()], suffix["spec"]
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of "\d" in a string.
            node = ast.parse(text, mode="eval").body
        _uniform(node)  # Nothing below goes deeper than this does.
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = getattr(error, "msg", "it is nested too deeply")
        raise AuthorError(
            f"cannot read the directive {shortened(text)!r} ({cause}); {SHAPE}"
        ) from None
    steps: list[ast.Attribute | ast.Subscript] = []
    while isinstance(node, ast.Attribute | ast.Subscript):
        steps.insert(0, node)
        node = node.value
    call = _call(node, text)
    return Directive(call, spec, tuple(_pick(step, call.name) for step in steps))


def _uniform(node: ast.expr) -> str:
    text = ast.unparse(node)
    return ast.unparse(_TightFractions().visit(copy.deepcopy(node))) if "/" in text else text


def _pick(step: ast.Attribute | ast.Subscript, name: str) -> Pick:
    if isinstance(step, ast.Subscript):
        return Pick(f"[{_uniform(step.slice)}]", _literal(step.slice, name, "key"))
    if step.attr.startswith("_"):
        raise AuthorError(f"{name}: the field {step.attr} is private, since it starts with _")
    return Pick(f".{step.attr}", step.attr)


def _call(node: ast.expr, text: str) -> Call:
    if isinstance(node, ast.Call) and any(isinstance(x, ast.Call) for x in ast.walk(node.func)):
        raise AuthorError(
            f"{shortened(text)!r} is not a directive: it may pick a field or a key from its "
            "call's value, but calls nothing else. Make that call in the generator."
        )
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
    return Call(_uniform(node), name, tuple(_literal(arg, name) for arg in node.args), kwargs)


def _literal(node: ast.expr, name: str, role: str = "argument") -> Any:
    try:
        return _value(node)
    except ZeroDivisionError:
        fault = "divides by zero"
    except (ValueError, TypeError):
        fault = (
            "is not a literal. Pass a number, a fraction of whole numbers such as 1/3, "
            "a string, a list or the like."
        )
    raise AuthorError(f"{name}: the {role} {shortened(ast.unparse(node))} {fault}")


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
