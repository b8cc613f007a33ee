"""What a generator script imports."""

from oddsbook.engine.authoring.charts import Chart
from oddsbook.engine.authoring.claims import Claim
from oddsbook.engine.authoring.derivations import Derivation
from oddsbook.engine.authoring.distributions import Distribution
from oddsbook.engine.authoring.tables import Table
from oddsbook.engine.authoring.values import DataFile, Markdown
from oddsbook.engine.running.steps import cached, depends_on

__all__ = [
    "Chart",
    "Claim",
    "DataFile",
    "Derivation",
    "Distribution",
    "Markdown",
    "Table",
    "cached",
    "depends_on",
]
