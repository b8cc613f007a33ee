"""What changed in a chart's appearance, in words."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from ..results import Drawn
from .grids import Pairs, pair_off

# When one of these changes, everything else moves with it, which is not worth saying.
FRAMING = {"limits", "scale", "size", "place", "aspect", "projection", "view"}
LONGEST_VALUES = 80
IDENTITIES: list[Callable[[Drawn], Hashable]] = [
    lambda part: (part.name, *part.facts.items()),
    lambda part: (part.name, *(item for item in part.facts.items() if item[0] != "marks")),
    lambda part: (part.name, _own_name(part) or object()),
    lambda part: part.name,
]


def compare_drawings(old: Sequence[Drawn], new: Sequence[Drawn]) -> list[str]:
    pairs: Pairs = {}
    for identity in IDENTITIES:
        pair_off(list(map(identity, old)), list(map(identity, new)), pairs)
    edits = {now: _edits(old[was], new[now]) for now, was in pairs.items()}
    is_reframed = any(FRAMING & each.keys() for each in edits.values())

    notes = []
    for now, (part, name) in enumerate(zip(new, _names(new), strict=True)):
        if now not in pairs:
            notes.append(f"Added {name}{_outline(part)}")
        elif said := _said(edits[now], is_reframed or part.name == "figure"):
            # Its text or label may be the very thing that changed.
            subject = part.name if edits[now].keys() & {"text", "label"} else name
            notes.append(f"{subject if subject[1:2] == ' ' else _capital(subject)}: {said}")
    notes += [
        f"Removed {name}{_outline(part)}"
        for was, (part, name) in enumerate(zip(old, _names(old), strict=True))
        if was not in pairs.values()
    ]
    return notes or ["Something drawn changed; compare the pictures"] * (list(old) != list(new))


def _edits(old: Drawn, new: Drawn) -> dict[str, tuple[str, str]]:
    both = {
        key: (old.facts.get(key, "none"), new.facts.get(key, "none"))
        for key in new.facts | old.facts
    }
    return {key: (before, after) for key, (before, after) in both.items() if before != after}


def _said(edits: dict[str, tuple[str, str]], is_expected: bool) -> str:
    unsaid = {"marks", "sample tick"} if is_expected else {"marks"}
    said = [_edit(key, *both) for key, both in edits.items() if key not in unsaid]
    return "; ".join(said) or ("drawn differently" if edits and not is_expected else "")


def _edit(key: str, before: str, after: str) -> str:
    is_reversed = any(before.split(gap)[::-1] == after.split(gap) for gap in (", ", " to "))
    if key != "values" or len(before + after) <= LONGEST_VALUES:
        return f"{key} {before} → {after}{' (reversed)' * is_reversed}"
    old, new = before.split(", "), after.split(", ")
    if is_reversed or len(old) != len(new):
        return "values reversed" if is_reversed else "other values"
    moved = [f"{was} → {now}" for was, now in zip(old, new, strict=True) if was != now]
    return f"{len(moved)} of {len(new)} values changed, first {moved[0]}"


def _own_name(part: Drawn) -> str:
    return part.facts.get("label") or part.facts.get("text", "")


def _names(parts: Sequence[Drawn]) -> list[str]:
    totals, seen = Counter(part.name for part in parts), Counter[str]()
    names = []
    for part in parts:
        seen[part.name] += 1
        number = str(seen[part.name]) if totals[part.name] > 1 else ""
        names.append(f"{part.name} {_own_name(part) or number}".strip())
    return names


def _outline(part: Drawn) -> str:
    telling = ("entries", "count", "x range", "y range", "limits", "position", "colour", "fill")
    facts = "; ".join(f"{key} {part.facts[key]}" for key in telling if key in part.facts)
    return f": {facts}" if facts else ""


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
