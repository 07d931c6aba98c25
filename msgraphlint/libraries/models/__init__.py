"""How each operator's result follows from its arguments. Each declaration names its model."""

from msgraphlint.libraries.models import arithmetic, choices, draws, functions, layout, reductions
from msgraphlint.libraries.models.common import MODELS

__all__ = ["MODELS", "arithmetic", "choices", "draws", "functions", "layout", "reductions"]
