"""Practice problems with exact answers, their views, and a checker for a reader's code."""

from .questions import Problem, choice, number, written

__all__ = ["Problem", "choice", "number", "written"]
