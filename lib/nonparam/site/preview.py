"""Build the site, serve it here and open it in Chromium: for the PDF, tests and benchmark."""

import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import Browser, sync_playwright

_JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
BUILD_COMMAND = [*_JUPYTER_BOOK, "build", ".", "-W", "--keep-going"]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
NO_BROWSER = "no Chromium or Chrome is on PATH; install one, or give its path in NONPARAM_BROWSER"


def browser_path() -> str | None:
    return os.environ.get("NONPARAM_BROWSER") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    if browser_path() is None:
        raise SystemExit(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path())


def pages(root: Path) -> list[str]:
    """The book's pages in reading order, as in ``book/index``."""
    contents = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    chapters = [chapter for part in contents["parts"] for chapter in part["chapters"]]
    return [
        contents["root"],
        *(page["file"] for chapter in chapters for page in [chapter, *chapter.get("sections", [])]),
    ]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a page asks for many files at once

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass  # a closed tab drops its connections


@contextmanager
def serve(site: Path, handler: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """The site's address. It ends in a sub-path, as it does on GitHub Pages."""
    with _Server(("127.0.0.1", 0), partial(handler, directory=str(site.parent))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()
