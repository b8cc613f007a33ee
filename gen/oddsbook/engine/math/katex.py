"""Typesetting with KaTeX, in batches, inside this process. Only new formulas start the engine."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from .. import limits
from ..errors import AuthorError, shortened
from ..running.cache import Cache, Entry
from ..running.installation import ENGINE

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

ASSETS = ENGINE / "assets"
CACHE_KEY = "formulas"
BATCH = 100
NESTING = re.compile(r"(?P<open>\{|\\(?:left|begin)\b)|(?P<close>\}|\\(?:right|end)\b)|\\.")
PERCENT_AFTER_NUMBER = r"\d\}?(?:\\,)?%"
# About as many glyphs as a phone fits on a line.
WIDE_GLYPHS = 30
# Few enough to move to the next line whole.
SHORT_GLYPHS = 20


class Formula(NamedTuple):
    tex: str
    is_display: bool = False


class Typeset(NamedTuple):
    html: str = ""
    text: str = ""
    """The formula as plain text, for titles, anchors and search."""
    error: str = ""


class Typesetter:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        entry = cache.load(CACHE_KEY)
        self._stored: dict[Formula, Typeset] = pickle.loads(entry.payload) if entry else {}
        self._used: dict[Formula, Typeset] = {}

    def __getitem__(self, formula: Formula) -> Typeset:
        if formula not in self._used:
            self.prepare([formula])
        return self._used[formula]

    def prepare(self, formulas: Iterable[Formula]) -> None:
        new = []
        for formula in dict.fromkeys(formulas):
            if known := self._used.get(formula) or self._stored.get(formula):
                self._used[formula] = known
            elif refusal := _refusal(formula.tex):
                self._used[formula] = Typeset(error=refusal)
            else:
                new.append(formula)
        if new:
            with _start_katex() as katex:
                for start in range(0, len(new), BATCH):
                    batch = new[start : start + BATCH]
                    self._used.update(zip(batch, _typeset(katex, batch), strict=True))

    def complaint(self, formula: Formula) -> str:
        return f"bad TeX: {self[formula].error}\nin {shortened(formula.tex)}"

    def store(self) -> None:
        good = {formula: typeset for formula, typeset in self._used.items() if not typeset.error}
        if good.keys() - self._stored.keys():
            self._cache.store(CACHE_KEY, Entry(pickle.dumps(good), {}))


def _refusal(tex: str) -> str:
    if re.search(PERCENT_AFTER_NUMBER if "\n" in tex else r"(?<!\\)%", tex):
        return r"% starts a comment, which hides the rest of the line; write \% for per cent"
    if len(tex) > limits.FORMULA_CHARACTERS:
        return f"it is past the limit of {limits.FORMULA_CHARACTERS:,} characters"
    depth = 0
    for token in NESTING.finditer(tex):
        depth += bool(token["open"]) - bool(token["close"])
        if depth > limits.FORMULA_NESTING:
            return f"it is nested past the limit of {limits.FORMULA_NESTING} levels"
    return ""


def _start_katex() -> "MiniRacer":
    from py_mini_racer import MiniRacer

    _require_address_space()
    katex = MiniRacer()
    for script in ("katex/katex.min.js", "typeset.js"):
        katex.eval((ASSETS / script).read_text(encoding="utf-8") + "\n;null")
    return katex


def _require_address_space() -> None:
    """V8 takes its process down with it, so under a limit it is first tried in another."""
    if sys.platform == "win32":
        return
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    trial = [sys.executable, "-c", "from py_mini_racer import MiniRacer; MiniRacer().close()"]
    if limit != resource.RLIM_INFINITY and subprocess.run(trial, capture_output=True).returncode:
        raise AuthorError(
            f"cannot typeset math: virtual memory is limited to {limit / 2**30:.1f} GiB "
            "(ulimit -v), and the JavaScript engine that runs KaTeX reserves far more than it "
            "uses. Lift that limit, or limit real memory instead."
        )


def _typeset(katex: "MiniRacer", batch: list[Formula]) -> list[Typeset]:
    from py_mini_racer import JSTimeoutException

    try:
        answers = katex.call("typeset", batch, timeout_sec=_timeout())
    except JSTimeoutException:
        if len(batch) > 1:
            return [typeset for formula in batch for typeset in _typeset(katex, [formula])]
        return [Typeset(error=f"it takes past the limit of {limits.FORMULA_SECONDS} s to typeset")]
    return [Typeset(error=error) if error else _finished(html) for html, error in answers]


def _timeout() -> float | None:
    """mini-racer can set none inside a caller's event loop. The limits on size hold even there."""
    import asyncio

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return limits.FORMULA_SECONDS
    return None


def _finished(html: str) -> Typeset:
    from .mathml import plain_text

    text = plain_text(html)
    # What may scroll must be able to take the keyboard's focus.
    if html.startswith('<span class="katex-display"'):
        return Typeset(html.replace(">", ' tabindex="0">', 1), text)
    unbreakable = html.split('<span class="katex-base">')[1:]
    if any(len(re.sub("<[^>]*>|\u200b", "", part)) > WIDE_GLYPHS for part in unbreakable):
        return Typeset(f'<span class="ob-wide" tabindex="0">{html}</span>', text)
    if len(unbreakable) > 1 and len(text) <= SHORT_GLYPHS:
        return Typeset(f'<span class="ob-short">{html}</span>', text)
    return Typeset(html, text)
