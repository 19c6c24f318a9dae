"""Keep one run in the page from changing the next. Starting Python anew would take seconds."""

import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np


@contextmanager
def undoing_changes() -> Iterator[None]:
    """Put back every module's names, such as ``np.pi``, and the settings of numpy and Python."""
    modules, depth = dict(sys.modules), sys.getrecursionlimit()
    namespaces = [vars(module) for module in modules.values() if isinstance(module, ModuleType)]
    ours = _library_values(namespaces)
    namespaces += [value for value in ours if type(value) is dict]  # such as formulas.KERNELS
    saved = [(names, names.copy()) for names in namespaces]
    classes = {value: dict(vars(value)) for value in ours if isinstance(value, type)}
    try:
        with np.errstate(), np.printoptions(), warnings.catch_warnings():
            yield
    finally:
        for names, before in saved:
            names.update(before)
        for names, before in saved:
            for added in names.keys() - before.keys():
                if not _is_part_of_numpy(names[added]):
                    del names[added]
        for added in sys.modules.keys() - modules.keys():
            if not _is_part_of_numpy(sys.modules[added]):
                del sys.modules[added]
        sys.modules.update(modules)
        sys.setrecursionlimit(depth)
        for kind, attributes in classes.items():
            _restore_class(kind, attributes)
        # A seed must not last either.
        random.seed()
        np.random.seed()  # noqa: NPY002


def _library_values(namespaces: list[dict[str, Any]]) -> list[Any]:
    return [
        value
        for names in namespaces
        if str(names.get("__name__")).startswith("nonparam.")
        for name, value in names.items()
        if not name.startswith("__")
    ]


def _restore_class(kind: type, attributes: dict[str, Any]) -> None:
    for added in vars(kind).keys() - attributes.keys():
        delattr(kind, added)
    for name, value in attributes.items():
        if name not in vars(kind) or vars(kind)[name] is not value:
            setattr(kind, name, value)


def _is_part_of_numpy(value: Any) -> bool:
    # numpy loads some of its parts on first use, and they cannot be loaded twice.
    return isinstance(value, ModuleType) and value.__name__.startswith("numpy.")
