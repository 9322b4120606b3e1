"""Real models: other people's tokenizer files, traced by our own engine."""

from tokenizer.real import hub
from tokenizer.real.assumptions import Assumption
from tokenizer.real.explanation import Explanation
from tokenizer.real.hub import OFFERED
from tokenizer.real.loading import load
from tokenizer.real.model import RealModel

__all__ = ["OFFERED", "Assumption", "Explanation", "RealModel", "hub", "load"]
