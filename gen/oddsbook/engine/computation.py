"""Everything that can go wrong with a site, done before any of it is written.

Read the pages, run their generators, number the results, typeset the math, follow the links.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from .errors import AuthorError, BuildError, Place, Problem, shortened
from .pages.directives import Call, Directive
from .pages.indented import IndentedCode
from .pages.reading import Mention, Page, read_page
from .pages.scanner import Span
from .rendering import formulas, katex
from .rendering.katex import Formula, Typesetter
from .rendering.labels import Labels
from .rendering.listings import Listings
from .results import KINDS, Cell, ClaimResult, Exhibit, FileResult, Result, Scalar
from .running.cache import open_cache
from .running.outcomes import Outcome, Product
from .running.runner import Runner, keys_in_use
from .site import Site


@dataclass(frozen=True)
class Use:
    """A directive on a page, with what its generator returned."""

    page: Page
    mention: Mention
    directive: Directive
    product: Product

    @property
    def result(self) -> Result:
        return self.product.result

    @property
    def cell(self) -> Cell:
        assert isinstance(self.result, Scalar)
        return self.result.formatted(self.directive.spec)


class Computation:
    def __init__(self, site: Site, runner: Runner) -> None:
        self.site = site
        self.indented = IndentedCode(site.extensions)
        self.pages = [read_page(source, self.indented) for source in site.pages]
        self.problems = [problem for page in self.pages for problem in page.problems]
        self.surprises: list[Problem] = []
        """Claims with a verdict other than the expected one. They have results all the same."""
        self.uses: list[Use] = []
        self.labels = Labels()
        self._formulas: list[tuple[Place, Formula]] = []
        self._links: list[tuple[Page, Place, str]] = []
        self._failed_names: set[str] = set()

        calls = [d.call for _, mention in self._mentions() for d in mention.directives]
        with open_cache(site.root, site.use_cache, runner.say) as cache:
            self.typesetter = Typesetter(cache)
            self.outcomes = runner.run(calls, site, cache, meanwhile=self._typeset_prose)
            for page, mention in self._mentions():
                with self._blaming(mention.place):
                    self._resolve(page, mention)
            self._check_formulas()
            self._check_links()
            self.typesetter.store(cache)
            self.listings = Listings(site, self.outcomes.values(), cache)
            cache.trim({katex.CACHE_KEY, *self.listings.keys, *keys_in_use(self.outcomes)})

    def raise_errors(self, allow_surprises: bool = False) -> None:
        if self.problems or (self.surprises and not allow_surprises):
            raise BuildError(self.problems + self.surprises)

    def _mentions(self) -> Iterator[tuple[Page, Mention]]:
        return ((page, mention) for page in self.pages for mention in page.mentions)

    @contextlib.contextmanager
    def _blaming(self, place: Place, subject: Call | None = None, root: str = "") -> Iterator[None]:
        try:
            yield
        except AuthorError as error:
            cause = f"{shortened(subject.text)}: {error}" if subject else str(error)
            self.problems.append(Problem(place, cause, root))

    def _typeset_prose(self) -> None:
        self.typesetter.prepare(
            formulas.span_formula(mention.span)
            for _, mention in self._mentions()
            if mention.span.is_math and not mention.directives
        )

    def _resolve(self, page: Page, mention: Mention) -> None:
        uses = []
        for directive in mention.directives:
            outcome = self.outcomes[directive.call]
            with self._blaming(mention.place, directive.call, outcome.fault):
                uses.append(self._use(page, mention, directive, outcome))
        if len(uses) < len(mention.directives):
            self._failed_names |= {mention.span.name, *(d.call.name for d in mention.directives)}
            return
        self.uses += uses
        if mention.span.is_math:
            formula = formulas.span_formula(mention.span, [use.cell for use in uses])
            self._formulas.append((mention.place, formula))
        elif uses:
            self._note_result(uses[0])
        else:
            self._note_spans(page, mention.place, [mention.span])

    def _use(self, page: Page, mention: Mention, directive: Directive, outcome: Outcome) -> Use:
        if not outcome.product:
            raise AuthorError(outcome.failure)
        use = Use(page, mention, directive, outcome.product)
        result, kind = use.result, KINDS[type(use.result)]
        if isinstance(result, Scalar):
            result.formatted(directive.spec)
        elif directive.spec:
            raise AuthorError(f"a format is for a number, and this is a {kind}")
        elif isinstance(result, Exhibit) and mention.span.kind != "block":
            raise AuthorError(f"a {kind} does not fit in a line; put the call in a ```gen fence")
        elif mention.span.is_math:
            raise AuthorError("a DataFile cannot go inside a formula")
        if mention.span.name and not isinstance(result, Exhibit):
            raise AuthorError("only a table, chart, derivation or claim can have a name")
        return use

    def _note_result(self, use: Use) -> None:
        place, result = use.mention.place, use.result
        if isinstance(result, FileResult):
            return
        if isinstance(result, Scalar):
            cell = use.cell
            markdown = [cell.text] if cell.kind == "markdown" else []
            own = [Formula(cell.tex, use.mention.span.kind == "block")] if cell.tex else []
        else:
            markdown, own = list(formulas.fragments(result)), list(formulas.own_formulas(result))
        self._formulas += [(place, formula) for formula in own]
        for fragment in markdown:
            self._note_spans(use.page, place, formulas.fragment_spans(formulas.one_line(fragment)))
        if isinstance(result, ClaimResult) and result.verdict != result.expected:
            self.surprises.append(Problem(place, _surprise(use.directive.call, result)))
        if isinstance(result, Exhibit):
            self.labels.add(use.page.source.uri, use.mention, KINDS[type(result)])

    def _note_spans(self, page: Page, place: Place, spans: list[Span]) -> None:
        for span in spans:
            if span.kind == "ref":
                self._links.append((page, place, span.content))
            else:
                self._formulas.append((place, formulas.span_formula(span)))

    def _check_formulas(self) -> None:
        self.typesetter.prepare(formula for _, formula in self._formulas)
        for place, formula in self._formulas:
            if self.typesetter[formula].error:
                self.problems.append(Problem(place, self.typesetter.complaint(formula)))

    def _check_links(self) -> None:
        for page, place, name in self._links:
            if name not in self._failed_names:  # Else the cause is reported already.
                with self._blaming(place):
                    self.labels.find(name, page.source.uri)


def _surprise(call: Call, claim: ClaimResult) -> str:
    return (
        f"{shortened(call.text)}: the claim is {claim.verdict}, but was expected to be "
        f"{claim.expected}.\n{claim.statement}\n{claim.finding}"
    )
