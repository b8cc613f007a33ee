"""How the balance of one round moves when a rule is changed."""

from itertools import pairwise
from typing import Any

from oddsbook import Chart, Claim, Table
from oddsbook.games.theocracy import Rules

from .labels import READINGS
from .solved import results_figure, results_table, who_leads
from .studies import Balance, balance

VARIANTS = {
    "Standard": Rules(),
    "Echo": Rules(echo=True),
    "Free believer first": Rules(surrender="free-first"),
    "No Ouroboros": Rules(ouroboros=False),
    "No prophecy": Rules(prophecy=False),
    "Playing to win": Rules(goal="win"),
}


def value(**changes: Any) -> float:
    """The certified value to First of the standard rules with these fields changed."""
    return balance(Rules(**changes)).value


def shift(**changes: Any) -> float:
    """How many points these changes move the value towards First."""
    return value(**changes) - value()


def edge(**changes: Any) -> float:
    """First's chance of winning the round, less the chance of losing it."""
    win, _, loss = balance(Rules(**changes)).results
    return win - loss


def balances() -> dict[str, Balance]:
    return {name: balance(rules) for name, rules in VARIANTS.items()}


def balance_chart() -> Chart:
    found = balances()
    labelled = {
        name if VARIANTS[name].goal == "win" else f"{name}: {who_leads(variant.value)}": variant
        for name, variant in found.items()
    }
    wins = "; ".join(f"{name}, {variant.results[0]:.0%}" for name, variant in found.items())
    return Chart(
        results_figure(labelled),
        caption="Who wins one round of perfect play, with one rule changed at a time",
        alt=f"The share of rounds that First wins under each set of rules: {wins}.",
        data=results_table(found),
    )


def surrender_does_not_matter() -> Claim:
    forced = value(surrender="free-first")
    return Claim(
        "It makes no difference to the value of a round whether owners choose the believer to "
        "give up, or always give up a free one first.",
        check=lambda: abs(forced - value()) < 1e-6,
        counterexample=lambda: (
            f"With the choice, a round is worth {value():.3f} points to First; without it, "
            f"{forced:.3f}."
        ),
        over="the standard rules",
        expected="refuted",
    )


def how_each_rule_leans() -> Claim:
    others: list[dict[str, Any]] = [
        {},
        {"surrender": "free-first"},
        {"ouroboros": False},
        {"goal": "win"},
    ]
    return Claim(
        "Without prophecy a round is even. Removing the Ouroboros rule, or the choice of believer, "
        "adds to First's lead. Playing to win leaves First ahead. Of the charted variants with "
        "prophecy, only echo favours Last, and its chances of winning are the nearest to even.",
        check=lambda: (
            value(prophecy=False) == 0
            and shift(ouroboros=False) > shift(surrender="free-first") > 0
            and value(goal="win") > 0
            and 0 < -value(echo=True) < value()
            and 0 < -edge(echo=True) < min(edge(**changes) for changes in others)
        ),
        over="the variants in [](ref:theocracy.variants.balance_chart)",
        expected="checked",
    )


def _by_length(echo: bool) -> dict[int, float]:
    return {turns: value(turns=turns, echo=echo) for turns in range(1, Rules().turns + 1)}


def by_length() -> Table:
    strict, echo = map(_by_length, READINGS)
    return Table(
        columns=["Turns", *READINGS.values()],
        rows=[(turns, strict[turns], echo[turns]) for turns in strict],
        caption="The value to First, in points, of a round cut short",
        formats=dict.fromkeys(READINGS.values(), ".3f"),
    )


def shorter_is_fairer() -> Claim:
    return Claim(
        "Among these lengths, a shorter round never adds to the favoured player's lead.",
        check=lambda echo: all(abs(a) <= abs(b) for a, b in pairwise(_by_length(echo).values())),
        cases=list(READINGS),
        over="the lengths in the table, under both readings",
        expected="checked",
    )
