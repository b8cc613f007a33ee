"""What the designer's article says of auctions and prophecies, each put to the test."""

from fractions import Fraction
from itertools import product

from oddsbook import Claim
from oddsbook.games.theocracy.blind import DRAW, LOSE, RULES, TURNS, WIN, Bid, Turn, bids, card_type
from oddsbook.games.theocracy.rules import PASS, Outcome

from . import odds
from .odds import EVERY_BID, Chance, all_bids, articles_best_prophecy, best_prophecy, possible, wins
from .wording import describe_bid

# The article's own figures, quoted to be checked. Its tables have a row for each type of card.
TYPES = {1: [1, 2], 2: [3], 3: [4, 5]}
AUCTION_TABLE = {
    1: ["1/5", "0, 1/4", "0, 1/3", "0, 1/2"],
    2: ["2/5", "1/4, 1/2", "0, 1/3, 2/3", "0, 1/2, 1"],
    3: ["3/5", "1/2, 3/4", "1/3, 2/3, 1", "0, 1/2, 1"],
}
PROPHECY_TABLE = {
    1: ["4/5", "3/4, 1", "2/3, 1", "1/2, 1"],
    2: ["3/5", "1/2, 3/4", "2/3, 1", "1/2, 1"],
    3: ["3/5", "1/2, 3/4", "2/3, 1", "1/2, 1"],
}
CELLS = list(product(TYPES, TURNS))


def card_types() -> Claim:
    return Claim(
        "The 1 and the 2 beat one card each, the 3 beats two, and the 4 and the 5 beat three.",
        check=lambda: odds.types() == TYPES,
        proof=EVERY_BID,
        expected="proved",
    )


def auction_formula() -> Claim:
    def fits(bid: Bid) -> bool:
        return wins(bid) == Fraction(card_type(bid.card) - odds.spent_victims(bid), 6 - bid.turn)

    return Claim(
        "On turn $t$, a card of type $n$ wins the auction with chance $p = (n-d)/(6-t)$, where "
        "$d$ of the cards that it beats have been played.",
        check=fits,
        cases=all_bids(),
        proof=EVERY_BID,
        expected="proved",
    )


def any_d() -> Claim:
    return Claim(
        "On the last two turns, $d$ can be anything from 0 to $n$.",
        check=lambda n, t, d: d in map(odds.spent_victims, odds.bids_of_type(n, t)),
        cases=[(n, t, d) for t in (4, 3) for n in reversed(TYPES) for d in range(n + 1)],
        counterexample=lambda n, t, d: (
            f"No hand has $n={n}$, $t={t}$ and $d={d}$, which would make $p = {n - d}/{6 - t}$."
        ),
        expected="refuted",
    )


def auction_table() -> Claim:
    return Claim(
        "Its table of the chances of winning the auction, by turn and type of card.",
        check=lambda n, turn: possible(wins, n, turn) == AUCTION_TABLE[n][turn - 1],
        cases=CELLS,
        proof=EVERY_BID,
        expected="proved",
    )


def last_turn() -> Claim:
    return Claim(
        "On the last turn, winning the auction is certain, impossible or an even chance.",
        check=lambda bid: 2 * wins(bid) in (0, 1, 2),
        cases=[bid for bid in all_bids() if bid.turn == RULES.turns],
        proof=EVERY_BID,
        expected="proved",
    )


def _refuted_formula(statement: str, formula: Chance, counted: Chance) -> Claim:
    return Claim(
        statement,
        check=lambda bid: formula(bid) == counted(bid),
        cases=all_bids(),
        counterexample=lambda bid: (
            f"{describe_bid(bid)} The formula gives {formula(bid)}, but the chance is "
            f"{counted(bid)}."
        ),
        expected="refuted",
    )


def losing_formula() -> Claim:
    return _refuted_formula(
        "A prophecy that you lose the auction holds with chance $1-p$.",
        lambda bid: 1 - wins(bid),
        lambda bid: bid.chance(LOSE),
    )


def draw_formula() -> Claim:
    return _refuted_formula(
        "A draw has chance $p(1-p)$.",
        lambda bid: wins(bid) * (1 - wins(bid)),
        lambda bid: bid.chance(DRAW),
    )


def best_prophecy_formula() -> Claim:
    return _refuted_formula(
        r"The likeliest prophecy holds with chance $\max(p,\ 1-p)$, as tabulated.",
        articles_best_prophecy,
        best_prophecy,
    )


def prophecy_table_follows() -> Claim:
    half = Fraction(1, 2)

    def follows(n: int, turn: int) -> bool:
        forms: list[Chance] = [articles_best_prophecy, lambda bid: half + abs(half - wins(bid))]
        return all(possible(form, n, turn) == PROPHECY_TABLE[n][turn - 1] for form in forms)

    return Claim(
        r"Its table of prophecies lists the values of $\max(p,\ 1-p)$, which is "
        r"$\frac12 + \lvert \frac12 - p \rvert$.",
        check=follows,
        cases=CELLS,
        proof=EVERY_BID,
        expected="proved",
    )


def is_easier_to_prophesy(bid: Bid) -> bool:
    return best_prophecy(bid) > wins(bid)


def prophecy_is_easier() -> Claim:
    return Claim(
        "In many cases, it is easier to prophesy truly than to win the auction.",
        check=lambda turn: any(map(is_easier_to_prophesy, bids(turn))),
        cases=TURNS,
        proof="There are such cases on every turn.",
        expected="proved",
    )


def types_prophesy_alike() -> Claim:
    def chances(turn: int) -> list[str]:
        return [possible(best_prophecy, n, turn) for n in TYPES if n > 1 or turn > 2]

    return Claim(
        "The likeliest prophecy has the same possible chances for all cards, except type 1 on "
        "the first two turns.",
        check=lambda turn: len(set(chances(turn))) == 1,
        cases=TURNS,
        counterexample=lambda turn: f"On turn {turn} they are {' against '.join(chances(turn))}.",
        expected="refuted",
    )


def seats_prophesy_alike() -> Claim:
    def alike(bid: Bid) -> bool:
        as_last = [RULES.auction(theirs, bid.card) for theirs in bid.hand]
        return Fraction(max(map(as_last.count, Outcome)), len(as_last)) == best_prophecy(bid)

    return Claim(
        "Given a free choice, and the same card against the same hand, the likeliest prophecy has "
        "the same chance for either player.",
        check=alike,
        cases=all_bids(),
        proof=EVERY_BID,
        expected="proved",
    )


def own_win_prophecy() -> Claim:
    return Claim(
        "A prophecy that you win holds with the chance of winning the auction.",
        check=lambda bid: (
            Turn(bid, RULES.start.flocks, (WIN, PASS), 1).mean(lambda e: e.believers > 0)
            == wins(bid)
        ),
        cases=all_bids(),
        proof=EVERY_BID,
        expected="proved",
    )
