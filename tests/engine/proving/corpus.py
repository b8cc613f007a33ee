"""True statements from a first course on probability and games, and false ones made from them."""

from typing import Any, NamedTuple

from sympy import (
    Abs,
    Integral,
    Limit,
    Matrix,
    Max,
    Min,
    Piecewise,
    Product,
    Rational,
    Rel,
    Sum,
    binomial,
    exp,
    factorial,
    floor,
    harmonic,
    log,
    oo,
    pi,
    sqrt,
    symbols,
)

p, q, r, a, b, c, d, x, rate = symbols("p q r a b c d x lambda", real=True)
n, m = symbols("n m", integer=True, positive=True)
j, k = symbols("j k", integer=True)
HALF, HAIR = Rational(1, 2), Rational(1, 10**12)
P, Q, R = ([chance > 0, chance < 1] for chance in (p, q, r))
CLOSED = [p >= 0, p <= 1]


def rel(left, sign, right):
    return Rel(left, right, sign, evaluate=False)


class Fact(NamedTuple):
    left: Any
    sign: str
    right: Any
    assume: Any = ()
    too_wide: Any = None
    """Assumptions under which it is false, or undefined."""
    is_sharp: bool = True
    """Whether the two sides come as close as you like."""

    @property
    def relation(self):
        return rel(self.left, self.sign, self.right)

    def falsehoods(self):
        left, sign, right, assume, too_wide, is_sharp = self
        opposite = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
        yield "sign", rel(left, opposite[sign], right), assume
        if is_sharp and right != oo:
            yield "constant", rel(left, sign, right + (-HAIR if "<" in sign else HAIR)), assume
        if too_wide is not None:
            yield "assumption", self.relation, too_wide
        if sign == "==" and isinstance(left, Sum) and right != oo:
            *inner, (index, low, high) = left.limits
            yield (
                "bound",
                rel(Sum(left.function, *inner, (index, low + 3, high)), sign, right),
                assume,
            )


def chance_of(heads):
    return binomial(n, heads) * p**heads * (1 - p) ** (n - heads)


wait = p * (1 - p) ** (k - 1)
poisson = exp(-rate) * rate**k / factorial(k)
mix = (d - c) / (a - b - c + d)
NO_SADDLE = [a > b, a > c, d > b, d > c]
ruin = lambda i: (1 - r**i) / (1 - r**n)  # noqa: E731
chain = Matrix([[1 - p, p], [q, 1 - q]])
steady = Matrix([[q / (p + q), p / (p + q)]])
FACTS = {
    # Events
    "at least one of two": Fact(1 - (1 - p) * (1 - q), "==", p + q - p * q, P + Q),
    "two tries beat one": Fact(1 - (1 - p) ** 2, ">=", p, P, [p > 0]),
    "union bound": Fact(1 - (1 - p) * (1 - q) * (1 - r), "<=", p + q + r, P + Q + R, P + Q),
    "both is rarer": Fact(p * q, "<", Min(p, q), P + Q, CLOSED + Q),
    "Bonferroni": Fact(p * q, ">=", Max(0, p + q - 1), P + Q, P),
    "max plus min": Fact(Max(p, q) + Min(p, q), "==", p + q, P + Q),
    "max by distance": Fact(Max(a, b), "==", (a + b + Abs(a - b)) / 2),
    "Bayes is a chance": Fact(p * q / (p * q + (1 - p) * r), "<", 1, P + Q + R, CLOSED + Q + R),
    "evidence raises belief": Fact(
        p * q / (p * q + (1 - p) * r), ">", p, [*P, *Q, *R, q > r], [*P, *Q, *R, q >= r]
    ),
    "odds and back": Fact(p / (1 - p) / (1 + p / (1 - p)), "==", p, P, [p > 0, p <= 1]),
    "complements": Fact(p**2 + 2 * p * q + q**2, "==", 1, [rel(p + q, "==", 1)], [p + q <= 1]),
    "a match is likelier than not": Fact(p**2 + (1 - p) ** 2, ">=", HALF, P),
    "three outcomes collide": Fact(
        p**2 + q**2 + r**2, ">=", Rational(1, 3), [rel(p + q + r, "==", 1)], [p + q + r <= 1]
    ),
    "root of a chance": Fact(sqrt(p), ">", p, P, [p > 0, p <= 1]),
    "de Méré's first bet": Fact(1 - Rational(5, 6) ** 4, ">", HALF, is_sharp=False),
    "birthdays": Fact(Product(1 - k / 365, (k, 0, 22)), "<", HALF, is_sharp=False),
    # Means and variances
    "variance of a coin": Fact(p * (1 - p), "<=", Rational(1, 4), P),
    "deviation of a coin": Fact(sqrt(p * (1 - p)), "<=", HALF, CLOSED, [p >= 0]),
    "product and squares": Fact(a * b, "<=", (a**2 + b**2) / 2),
    "geometric mean": Fact(sqrt(a * b), "<=", (a + b) / 2, [a >= 0, b >= 0], [a * b >= 0]),
    "harmonic mean": Fact(2 / (1 / a + 1 / b), "<=", sqrt(a * b), [a > 0, b > 0], [a >= 0, b > 0]),
    "Jensen": Fact((p * a + (1 - p) * b) ** 2, "<=", p * a**2 + (1 - p) * b**2, P, [p > 0]),
    "Cauchy-Schwarz": Fact((a * c + b * d) ** 2, "<=", (a**2 + b**2) * (c**2 + d**2)),
    "triangle": Fact(Abs(a + b), "<=", Abs(a) + Abs(b)),
    "the mean is the best guess": Fact(p * (1 - x) ** 2 + (1 - p) * x**2, ">=", p * (1 - p), P),
    "mean of a die": Fact(Sum(k / n, (k, 1, n)), "==", (n + 1) / 2),
    "variance of a die": Fact(Sum((k - (n + 1) / 2) ** 2 / n, (k, 1, n)), "==", (n**2 - 1) / 12),
    "larger of two dice": Fact(
        Sum(k * (2 * k - 1) / n**2, (k, 1, n)), "==", (n + 1) * (4 * n - 1) / (6 * n)
    ),
    "sum of two dice": Fact(Sum((j + k) / n**2, (j, 1, n), (k, 1, n)), "==", n + 1),
    "distance of two dice": Fact(
        Sum(Abs(j - k) / 36, (j, 1, 6), (k, 1, 6)), "==", Rational(35, 18)
    ),
    # Series
    "finite geometric": Fact(Sum(p**j, (j, 0, n - 1)), "==", (1 - p**n) / (1 - p), P, CLOSED),
    "geometric": Fact(Sum(p**j, (j, 0, oo)), "==", 1 / (1 - p), P, [p > 0, rel(p, "!=", 1)]),
    "success comes": Fact(Sum(wait, (k, 1, oo)), "==", 1, P, CLOSED),
    "mean wait": Fact(Sum(k * wait, (k, 1, oo)), "==", 1 / p, [p > 0, p <= 1], [p > 0, p <= 2]),
    "mean square wait": Fact(Sum(k**2 * wait, (k, 1, oo)), "==", (2 - p) / p**2, P, [p > 0]),
    "tail of the wait": Fact(Sum(wait, (k, n + 1, oo)), "==", (1 - p) ** n, P, CLOSED),
    "first to shoot": Fact(
        Sum(p * ((1 - p) * (1 - q)) ** k, (k, 0, oo)), "==", p / (p + q - p * q), P + Q, P
    ),
    "negative binomial": Fact(
        Sum(binomial(k + n - 1, k) * p**n * (1 - p) ** k, (k, 0, oo)), "==", 1, P, CLOSED
    ),
    "St Petersburg": Fact(Sum(2**k * HALF**k, (k, 1, oo)), "==", oo),
    "St Petersburg in logs": Fact(Sum(log(2**k) / 2**k, (k, 1, oo)), "==", log(4)),
    "harmonic series": Fact(Sum(1 / k, (k, 1, oo)), "==", oo),
    "telescope": Fact(Sum(1 / (k * (k + 1)), (k, 1, n)), "==", n / (n + 1)),
    "Basel": Fact(Sum(1 / k**2, (k, 1, oo)), "==", pi**2 / 6),
    "derangements": Fact(Sum((-1) ** k / factorial(k), (k, 0, oo)), "==", exp(-1)),
    "coupons": Fact(Sum(n / k, (k, 1, n)), "==", n * harmonic(n)),
    "coupons, bounded": Fact(Sum(1 / k, (k, 1, n)), "<=", 1 + log(n)),
    # Distributions
    "binomial total": Fact(Sum(chance_of(k), (k, 0, n)), "==", 1, CLOSED),
    "binomial mean": Fact(Sum(k * chance_of(k), (k, 0, n)), "==", n * p, P),
    "binomial variance": Fact(
        Sum((k - n * p) ** 2 * chance_of(k), (k, 0, n)), "==", n * p * (1 - p), P
    ),
    "subsets": Fact(Sum(binomial(n, k), (k, 0, n)), "==", 2**n),
    "Pascal": Fact(binomial(n, m) + binomial(n, m - 1), "==", binomial(n + 1, m)),
    "equal heads": Fact(Sum(binomial(n, k) ** 2, (k, 0, n)), "==", binomial(2 * n, n)),
    "Vandermonde": Fact(
        Sum(binomial(n, k) * binomial(m, n - k), (k, 0, n)), "==", binomial(n + m, n)
    ),
    "Poisson total": Fact(Sum(poisson, (k, 0, oo)), "==", 1, [rate > 0]),
    "Poisson variance": Fact(Sum((k - rate) ** 2 * poisson, (k, 0, oo)), "==", rate, [rate > 0]),
    "Poisson limit": Fact(Limit((1 - rate / n) ** n, n, oo), "==", exp(-rate), [rate > 0]),
    "exponential mean": Fact(
        Integral(x * rate * exp(-rate * x), (x, 0, oo)), "==", 1 / rate, [rate > 0], [rate > -1]
    ),
    "uniform mean": Fact(Integral(x / (b - a), (x, a, b)), "==", (a + b) / 2, [a < b], [a <= b]),
    "normal total": Fact(Integral(exp(-(x**2) / 2), (x, -oo, oo)), "==", sqrt(2 * pi)),
    # Many trials
    "a long run is rarer": Fact(p ** (n + 1), "<", p**n, P, [p > 0, p <= 1]),
    "no run lasts": Fact(Limit(p**n, n, oo), "==", 0, P, [p > 0, p <= 1]),
    "Bernoulli": Fact(1 - (1 - p) ** n, "<=", n * p, P, [p > 0]),
    "all miss": Fact((1 - p) ** n, "<=", exp(-n * p), P, [p > 0]),
    "doubling outruns squares": Fact(2**n, ">=", n**2, [n >= 4], [n >= 3]),
    "orders outnumber subsets": Fact(factorial(n), ">", 2**n, [n >= 4], [n >= 3], is_sharp=False),
    "an even split is rare": Fact(binomial(2 * n, n) / 4**n, "<=", 1 / sqrt(3 * n + 1)),
    "log bound": Fact(log(1 - p), "<", -p, P, [p >= 0, p < 1]),
    "log likelihood": Fact(log(p**n * (1 - p) ** m), "==", n * log(p) + m * log(1 - p), P, CLOSED),
    "entropy of a coin": Fact(-p * log(p) - (1 - p) * log(1 - p), "<=", log(2), P, CLOSED),
    "a majority": Fact(floor(n / 2) + 1, ">", n / 2, is_sharp=False),
    # Games
    "best of three": Fact(p**2 * (3 - 2 * p), ">", p, [p > HALF, p < 1], [p >= HALF, p < 1]),
    "best of five": Fact(
        p**3 * (10 - 15 * p + 6 * p**2), ">", p**2 * (3 - 2 * p), [p > HALF, p < 1], P
    ),
    "deuce": Fact(p**2 / (1 - 2 * p * (1 - p)), ">", p, [p > HALF, p < 1], P),
    "moving first": Fact(1 / (2 - p), ">", HALF, P, CLOSED),
    "indifference": Fact(
        q,
        "==",
        a / (a - b),
        [rel(q * (a - b), "==", a), rel(a, "!=", b)],
        [rel(q * (a - b), "==", a)],
    ),
    "the mix is a chance": Fact(mix, "<", 1, NO_SADDLE, [a >= b, a > c, d > b, d > c]),
    "value of a 2×2 game": Fact(
        mix * a + (1 - mix) * c, "==", (a * d - b * c) / (a - b - c + d), NO_SADDLE, [a > b]
    ),
    "maximin and minimax": Fact(Max(Min(a, b), Min(c, d)), "<=", Min(Max(a, c), Max(b, d))),
    "matching pennies": Fact(Min(2 * p - 1, 1 - 2 * p), "<=", 0, CLOSED),
    "bid your value": Fact(
        Piecewise((a - c, b > c), (0, True)), "<=", Piecewise((a - c, a > c), (0, True))
    ),
    "Cournot": Fact(x * (a - x - b), "<=", (a - b) ** 2 / 4),
    "Kelly": Fact(p / (1 + x), "==", (1 - p) / (1 - x), [*P, rel(x, "==", 2 * p - 1)], P),
    "gambler's ruin": Fact(ruin(m), "==", (ruin(m + 1) + r * ruin(m - 1)) / (1 + r), R, [r > 0]),
    "steady state": Fact((steady * chain)[0], "==", steady[0], P + Q, [*CLOSED, q >= 0]),
}
