"""Real models: other people's tokenizer files, traced by our own engine."""

from tokenizer.encoding.explanation import Explanation
from tokenizer.real import hub
from tokenizer.real.assumptions import Assumption
from tokenizer.real.continuing import Continued, can_continue, continue_training
from tokenizer.real.cost import Cost, cost_of, merges_by_script
from tokenizer.real.hub import OFFERED
from tokenizer.real.loading import load
from tokenizer.real.model import RealModel

__all__ = [
    "OFFERED",
    "Assumption",
    "Continued",
    "Cost",
    "Explanation",
    "RealModel",
    "can_continue",
    "continue_training",
    "cost_of",
    "hub",
    "load",
    "merges_by_script",
]
