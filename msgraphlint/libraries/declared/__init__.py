"""Every operator: its names, its parameters, and the shape and dtype of its result."""

from msgraphlint.libraries.declared import arithmetic, arrays, choices, draws, functions, layers, layout, reductions
from msgraphlint.libraries.declaring import DECLARATIONS

__all__ = ["DECLARATIONS", "arithmetic", "arrays", "choices", "draws", "functions", "layers", "layout", "reductions"]
