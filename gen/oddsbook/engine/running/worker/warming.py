"""Loading and exercising libraries once, so that no forked process has to."""

import contextlib
import importlib
import io
from collections.abc import Iterable


def warm(libraries: Iterable[str]) -> None:
    for name in libraries:
        # A script that needs it will meet the fault itself, with a line to show for it.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
            if exercise := {"sympy": _simplify, "matplotlib": _draw}.get(name):
                exercise()


def _simplify() -> None:
    import sympy

    k, n = sympy.Dummy("k"), sympy.Dummy("n")
    sympy.latex(sympy.simplify(sympy.Sum(k, (k, 1, n)).doit() / n))
    sympy.core.cache.clear_cache()


def _draw() -> None:
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().plot([0, 1])
    figure.savefig(io.BytesIO(), format="svg")
