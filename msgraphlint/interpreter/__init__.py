"""Follows code as Python would run it, on abstract values, and leaves a record of what it met.

Each call is followed into its callee. Each statement is visited once for each call: both sides of a branch are
joined, and the variables that a loop assigns are widened before its one pass.
"""

from msgraphlint.interpreter import branches, calls, expressions, loops, statements, subscripts
from msgraphlint.interpreter.state import Interpreter

__all__ = ["Interpreter", "branches", "calls", "expressions", "loops", "statements", "subscripts"]
