"""From a site to its document: everything that can go wrong, done before anything is written."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ..errors import AuthorError, Problem, shortened
from ..math import formulas, katex
from ..pages.directives import Call, Directive, calls_for
from ..pages.reading import Mention, Reader, ScannedPage
from ..results import KINDS, ClaimResult, Exhibit, Scalar, TableResult
from ..running.cache import open_cache
from ..running.outcomes import Outcome
from ..running.runner import Runner, keys_in_use
from ..site import PageSource, Site
from . import listings
from .labels import Labels
from .model import Code, Document, Page, Use
from .resolving import Findings, Resolver

Used = list[tuple[Mention, list[Use]]]
"""A page's mentions, each with the results of its directives. Those that failed are left out."""


def compute(site: Site, runner: Runner) -> Document:
    reader = Reader(site.extensions)
    scanned = [reader.read(source) for source in site.pages]
    findings = Findings([problem for page in scanned for problem in page.problems])
    mentions = [mention for page in scanned for mention in page.mentions]
    calls = calls_for(directive for mention in mentions for directive in mention.directives)

    with open_cache(site.root, site.use_cache, runner.say) as cache:
        typesetter = katex.Typesetter(cache)
        typed = (
            formulas.span_formula(m.span) for m in mentions if m.span.is_math and not m.directives
        )
        outcomes = runner.run(
            calls, site, cache, lambda: typesetter.prepare(typed), _still_written(mentions, site)
        )
        code = listings.listings(site, outcomes.values(), cache)

        labels = Labels()
        used = [_use_results(page, outcomes, labels, findings) for page in scanned]
        pages = {
            page.source.uri: _page(
                page.source, each, Resolver(page.source.uri, labels, findings), site
            )
            for page, each in zip(scanned, used, strict=True)
        }
        findings.typeset(typesetter)
        typesetter.store()
        cache.trim({katex.CACHE_KEY, *map(listings.cache_key, code), *keys_in_use(outcomes)})

    uses = [use for each in used for _, uses in each for use in uses]
    surprises = list(_surprises(uses))
    return Document(
        site, pages, uses, outcomes, labels, code, findings.problems, surprises, reader, typesetter
    )


def _use_results(
    page: ScannedPage, outcomes: Mapping[Call, Outcome], labels: Labels, findings: Findings
) -> Used:
    """Checks that each result fits its place, and numbers it."""
    used: Used = []
    for mention in page.mentions:
        uses = []
        for directive in mention.directives:
            outcome = outcomes[directive.call]
            with findings.blaming(mention.place, f"{shortened(directive.source)}: ", outcome.fault):
                uses.append(_use(page.source, mention, directive, outcome))
        if len(uses) < len(mention.directives):
            labels.excuse(mention)
            continue
        used.append((mention, uses))
        if uses and isinstance(uses[0].result, Exhibit):
            with findings.blaming(mention.place):
                labels.add(page.source.uri, mention, KINDS[type(uses[0].result)])
    return used


def _use(source: PageSource, mention: Mention, directive: Directive, outcome: Outcome) -> Use:
    if not outcome.product:
        raise AuthorError(outcome.failure)
    use = Use(source, mention.place, directive, outcome.product)
    result, kind = use.result, KINDS[type(use.result)]
    if isinstance(result, Scalar):
        result.formatted(directive.spec)
    elif directive.spec and not isinstance(result, TableResult):
        raise AuthorError(f"a format is for a number, and this is a {kind}")
    elif isinstance(result, Exhibit) and mention.span.kind != "block":
        raise AuthorError(f"a {kind} does not fit in a line; put the call in a ```gen fence")
    elif mention.span.is_math:
        raise AuthorError("a DataFile cannot go inside a formula")
    if mention.span.name and not isinstance(result, Exhibit):
        raise AuthorError("only a table, chart, derivation or claim can have a name")
    return use


def _page(source: PageSource, used: Used, resolver: Resolver, site: Site) -> Page:
    parts = (
        resolver.part(mention, uses, _code(uses[0], site) if uses else None)
        for mention, uses in used
    )
    return Page(source, list(filter(None, parts)))


def _code(use: Use, site: Site) -> Code | None:
    file, line = use.product.origin or ("", 0)
    script = listings.published_script(file, site)
    return Code(script, line) if script else None


def _surprises(uses: Sequence[Use]) -> Iterator[Problem]:
    for use in uses:
        if isinstance(claim := use.result, ClaimResult) and claim.verdict != claim.expected:
            yield Problem(
                use.place,
                f"{shortened(use.directive.source)}: the claim is {claim.verdict}, but was "
                f"expected to be {claim.expected}.\n{claim.statement}\n{claim.finding}",
            )


def _still_written(mentions: Sequence[Mention], site: Site) -> Callable[[Call], bool]:
    """Whether a page that asked for a call is still as it was there."""

    def stands(mention: Mention) -> bool:
        try:
            text = (site.root / mention.place.path).read_text(encoding="utf-8")
        except (OSError, ValueError):  # A page that a plugin makes has no file.
            return True
        return all(line.strip() in text for line in mention.span.content.splitlines())

    return lambda call: any(
        stands(mention) for mention in mentions if any(d.call == call for d in mention.directives)
    )
