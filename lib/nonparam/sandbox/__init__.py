"""Figures made from the reader's own points. They run in the page, so they load without scipy."""

from nonparam.sandbox.bound_figure import BoundSandbox
from nonparam.sandbox.figure import LineSandbox
from nonparam.sandbox.plane_figure import PlaneSandbox
from nonparam.sandbox.sketch import Sketch

__all__ = ["BoundSandbox", "LineSandbox", "PlaneSandbox", "Sketch"]
