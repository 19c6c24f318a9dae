"""Figures made from the reader's own points. They run in the page, so they load without scipy."""

from nonparam.sandbox.figure import LineSandbox
from nonparam.sandbox.sketch import Sketch

__all__ = ["LineSandbox", "Sketch"]
