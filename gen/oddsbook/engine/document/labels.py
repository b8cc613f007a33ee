"""Numbers and names for tables, charts, derivations and claims, across the whole site."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..errors import AuthorError, Place, did_you_mean
from ..pages.directives import Directive
from ..pages.reading import Mention
from ..pages.scanner import Span


@dataclass(frozen=True)
class Label:
    kind: str
    number: str
    name: str
    page: str
    anchor: str
    place: Place
    directive: Directive

    @property
    def title(self) -> str:
        return f"{self.kind} {self.number}"


class Labels:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._anchors: Counter[tuple[str, str]] = Counter()
        self._by_name: dict[str, list[Label]] = defaultdict(list)
        self._by_generator: dict[str, list[Label]] = defaultdict(list)
        self._by_mention: dict[tuple[str, Span], Label] = {}
        self._excused: set[str] = set()

    def add(self, page: str, mention: Mention, kind: str) -> None:
        directive, given = mention.directives[0], mention.span.name
        name = given or directive.name
        anchor = f"{kind.lower()}-{name.replace('.', '-')}"
        self._counts[kind] += 1
        self._anchors[page, anchor] += 1
        if (repeat := self._anchors[page, anchor]) > 1:
            anchor = f"{anchor}--{repeat}"
        label = Label(kind, str(self._counts[kind]), name, page, anchor, mention.place, directive)
        self._by_mention[page, mention.span] = label
        if given in self._by_name:
            raise AuthorError(f"the name {given} is taken, at {self._by_name[given][0].place}")
        self._by_name[name].append(label)
        self._by_generator[directive.name].append(label)

    def excuse(self, mention: Mention) -> None:
        """Its result failed, so a link to it is no further error."""
        self._excused |= {mention.span.name, *(d.name for d in mention.directives)}

    def of(self, page: str, mention: Mention) -> Label:
        return self._by_mention[page, mention.span]

    def find(self, name: str, page: str) -> Label | None:
        found = self._by_name.get(name) or self._by_generator.get(name)
        if not found and name in self._excused:
            return None
        if not found:
            raise AuthorError(
                f"the link ref:{name} leads nowhere: no table, chart, derivation or claim has "
                f"that name.{did_you_mean(name, self._by_name)}"
            )
        nearest = [label for label in found if label.page == page] or found
        if len({label.directive for label in nearest}) > 1:
            places = ", ".join(str(label.place) for label in nearest)
            raise AuthorError(
                f"the link ref:{name} could mean any of {places}. "
                "Name the one that you mean on its fence: ```gen some-name"
            )
        return nearest[0]
