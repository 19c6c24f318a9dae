"""The JavaScript and CSS of ``site/browser``, as text for the site and for Jupyter.

Neither a notebook's output nor a page opened from disk can load a module from a file. So the
modules' text travels in one script, and ``link.js`` gives each an address in the browser.
"""

import json
import re
from graphlib import TopologicalSorter
from importlib.resources import files

# A statement such as: import { work } from "./storage.js";
_IMPORT = re.compile(r"""^((?:import|export)\b[^;=("']*)["']\./([\w-]+\.js)["']""", re.MULTILINE)


def read(name: str) -> str:
    # As package data, because importing nonparam.site needs Sphinx.
    return (files("nonparam") / "site" / "browser" / name).read_text(encoding="utf-8")


def modules(entry: str) -> list[str]:
    """``entry`` and all that it needs, each after its own imports. A cycle raises ValueError."""
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        name = waiting.pop()
        if name not in imports:
            imports[name] = [match[2] for match in _IMPORT.finditer(read(name))]
            waiting += imports[name]
    return list(TopologicalSorter(imports).static_order())


def script(entry: str) -> str:
    """A classic script that runs the module ``entry``."""
    # A script element, unlike import(), has run before the page's load event.
    return (
        'document.head.append(Object.assign(document.createElement("script"), '
        f'{{ type: "module", src: {_address(entry)} }}));\n'
    )


def widget_module(entry: str) -> str:
    """For anywidget: a module with the default export of ``entry``."""
    return f"export default (await import({_address(entry)})).default;\n"


def _address(entry: str) -> str:
    """A JavaScript expression whose value is the address of ``entry``."""
    texts = [(name, _IMPORT.sub(r'\1"nonparam:\2"', read(name))) for name in modules(entry)]
    # Inside HTML, a "</script>" in a module's text would end the script.
    listing = json.dumps(texts, indent=0).replace("<", r"\u003c")
    return f"(() => {{\n{read('link.js')}\nreturn link({listing});\n}})()"
