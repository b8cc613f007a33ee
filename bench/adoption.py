"""The time that Oddsbook adds to a large site written for arithmatex, now and as first released."""

import random
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from .builds import MATERIAL, ODDSBOOK, build, medians, write_site
from .measure import Comparison
from .released import RELEASE, REPOSITORY, released

PAGES, SECTIONS, PARAGRAPHS = 400, 5, 4
EXTENSIONS = "markdown_extensions:\n  - admonition\n  - pymdownx.superfences\n"
ARITHMATEX = "  - pymdownx.arithmatex: {generic: true}\n"
SENTENCES = (
    "Let {} be the number of vertices, and suppose that {} holds for **every** one of them.",
    "The function `solve` then needs {} steps, where {} is as in [the first part](page0.md).",
    "If {} is small, we can afford to try each {} in turn and keep the best answer found so far.",
)
SHAPES = ("n", "k", "x_{N}", "O(n \\log n)", "a_i + N", "\\frac{p}{N}", "f(N) \\le g(n)", "2^{N}")
CODE = "```cpp\nfor (int i = 0; i < n; i++)\n    total += a[i];\n```"


def pages() -> dict[str, str]:
    """125 formulas a page, of which about one in three is new to the site."""
    chance = random.Random(0)

    def inline() -> str:
        return f"${chance.choice(SHAPES).replace('N', str(chance.randrange(4000)))}$"

    def section(number: int) -> str:
        paragraphs = [
            " ".join(sentence.format(inline(), inline()) for sentence in SENTENCES)
            for _ in range(PARAGRAPHS)
        ]
        display = f"$$\n\\sum_{{j=0}}^{{{chance.randrange(10**6)}}} \\binom{{n}}{{j}} p^j\n$$"
        if number == 0:
            paragraphs[-1] = f"!!! note\n\n    {paragraphs[-1]}"
        return "\n\n".join([f"## Part {number}", CODE, display, *paragraphs])

    return {
        f"docs/page{n}.md": "\n\n".join([f"# Page {n}", *map(section, range(SECTIONS))]) + "\n"
        for n in range(PAGES)
    }


def comparisons() -> Iterator[Comparison]:
    with released() as old, tempfile.TemporaryDirectory() as scratch:
        plain = write_site(Path(scratch, "plain"), pages())
        ours, theirs = (shutil.copytree(plain, Path(scratch, name)) for name in ("new", "old"))
        write_site(plain, {"mkdocs.yml": MATERIAL + EXTENSIONS + ARITHMATEX})
        for site in (ours, theirs):
            write_site(site, ODDSBOOK | {"mkdocs.yml": ODDSBOOK["mkdocs.yml"] + EXTENSIONS})

        def trial(site: Path, engine: Path, cold: bool) -> Callable[[], float]:
            return lambda: build(site, cold, engine=engine).processor_seconds

        sites = (ours, REPOSITORY), (theirs, old)
        trials = [trial(*site, cold) for cold in (True, False) for site in sites]
        base, *times = medians(trial(plain, REPOSITORY, False), *trials, repeats=3)
    for name, now, before, target in (("cold", *times[:2], 1), ("warm", *times[2:], 2)):
        work = f"CPU added to {PAGES} pages with 50,000 formulas, {name}"
        note = f"with arithmatex the build takes {base:.1f} s"
        yield Comparison(work, RELEASE, now - base, before - base, target, note)
