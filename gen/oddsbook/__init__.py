"""What a generator script imports."""

from oddsbook.engine.authoring.claims import Claim
from oddsbook.engine.authoring.derivations import Derivation
from oddsbook.engine.authoring.values import Chart, DataFile, Markdown, Table
from oddsbook.engine.running.steps import cached, depends_on

__all__ = ["Chart", "Claim", "DataFile", "Derivation", "Markdown", "Table", "cached", "depends_on"]
