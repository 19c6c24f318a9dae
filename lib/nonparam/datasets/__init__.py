"""The book's data, and the reader's own. Loads with numpy alone."""

from nonparam.datasets.dataset import Dataset
from nonparam.datasets.own_file import read_table
from nonparam.datasets.own_table import from_table
from nonparam.datasets.shipped import PENGUINS_CSV, digits, faithful, penguins

__all__ = ["PENGUINS_CSV", "Dataset", "digits", "faithful", "from_table", "penguins", "read_table"]
