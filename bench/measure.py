"""What every benchmark reports: two timings from one run, and the ratio wanted between them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Comparison:
    work: str
    beside: str
    seconds: float
    beside_seconds: float
    target: float
    """The least speed-up that passes. Below 1, it allows Oddsbook to take longer."""
    note: str = ""
    unit: str = "s"

    @property
    def is_met(self) -> bool:
        return self.beside_seconds / self.seconds >= self.target

    def __str__(self) -> str:
        speed_up = self.beside_seconds / self.seconds
        if self.target > 1:
            ratio, target = f"{speed_up:,.1f}× faster", f"{self.target:,g}×"
        else:
            ratio, target = f"{1 / speed_up:.2f}× as much", f"at most {1 / self.target:g}×"
        cells = [
            f"{self.work}: {self._amount(self.seconds)}",
            f"{self.beside}: {self._amount(self.beside_seconds)}",
            ratio,
            target if self.is_met else f"{target} (missed)",
            self.note,
        ]
        return f"| {' | '.join(cells)} |"

    def _amount(self, number: float) -> str:
        return f"{number:{'.3g' if number < 100 else ',.0f'}} {self.unit}"
