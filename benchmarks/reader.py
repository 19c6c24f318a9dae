"""What a reader or an author waits for: controls, pages, exercises and the build."""

import gzip
import json
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from urllib.parse import unquote, urlsplit

import matplotlib.pyplot as plt
import nbformat
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient
from playwright.sync_api import Page

from benchmarks.timing import header, row, seconds
from nonparam import exercises
from nonparam.explore import Explorer
from nonparam.site.preview import BUILD_COMMAND, chromium, serve

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build" / "html"
CHAPTERS = sorted(ROOT.glob("book/[0-9]*.ipynb"))

# From an input event until style and layout are done and the frame has been painted. Each move
# starts at the beginning of a frame, so the wait for the display's next tick is not counted.
_TIME_MOVES = """async (root) => {
  const inputs = [...root.querySelectorAll("input[type=range]")], times = [];
  for (let i = 0; i < 60; i++) {
    await new Promise(requestAnimationFrame);
    const input = inputs[i % inputs.length], start = performance.now();
    input.value = Math.round(((i * 0.381966 + 0.2) % 1) * input.max);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = done;
      channel.port2.postMessage(0);
    });
    times.push(performance.now() - start);
  }
  return times;
}"""


def _compressed(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), compresslevel=6))


def _first_load(page: Page, address: str) -> int:
    asked: set[str] = set()
    page.on("request", lambda request: asked.add(unquote(urlsplit(request.url).path)))
    page.goto(address, wait_until="networkidle")
    return sum(_compressed(SITE.parent / path[1:]) for path in asked if path.startswith("/html/"))


def _run_solution(page: Page, name: str) -> float:
    box = page.locator(f"#{name}")
    box.scroll_into_view_if_needed()
    box.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.insert_text(exercises.solution(name))
    return box.evaluate("""(root) => new Promise((done) => {
      const start = performance.now(), result = root.querySelector(".exercise-result");
      const stop = () => done((performance.now() - start) / 1000);
      new MutationObserver(() => result.dataset.kind === "right" && stop())
        .observe(result, { attributes: true });
      root.querySelector("[data-tool=run]").click();
    })""")


def report_site() -> None:
    loads, moves, frames = {}, {}, {}
    first_runs: dict[str, float] = {}
    later_runs: dict[str, float] = {}
    with serve(SITE) as site, chromium() as browser:
        for chapter in CHAPTERS:
            with browser.new_context() as context:
                page = context.new_page()
                loads[chapter.stem] = _first_load(page, f"{site}book/{chapter.stem}.html") / 1e6
                for explorer in page.locator(".explorer").all():
                    name = str(explorer.get_attribute("id"))
                    explorer.scroll_into_view_if_needed()
                    page.wait_for_selector(f"#{name}.loaded")
                    moves[name] = float(np.percentile(explorer.evaluate(_TIME_MOVES), 95))
                    manifest = json.loads(
                        str(explorer.locator("form").get_attribute("data-manifest"))
                    )
                    files = [
                        SITE / "_static" / "frames" / part["file"] for part in manifest["slices"]
                    ]
                    frames[name] = sum(map(_compressed, files)) / 1e6
                names = page.locator(".code-exercise").evaluate_all("all => all.map(e => e.id)")
                first_runs |= {name: _run_solution(page, name) for name in names[:1]}
                later_runs |= {name: _run_solution(page, name) for name in names[1:]}
    header("job", "median", "worst", "where", "target")
    _summary("a control, input to painted picture, 95th percentile", moves, "ms", 16)
    _summary("a chapter's first load, gzipped", loads, "MB", 1.5)
    _summary("all the frames of one explorer, gzipped", frames, "MB", 2)
    _summary("an exercise's first Run, empty cache", first_runs, "s", 5)
    _summary("a later Run", later_runs, "s", 0.5)


def _summary(
    job: str, values: dict[str, float], unit: str, target: float, least: bool = False
) -> None:
    where = (min if least else max)(values, key=values.__getitem__)
    missed = values[where] < target if least else values[where] > target
    median, worst = (
        f"{v:.2g} {unit}" if v < 10 else f"{v:.0f} {unit}"
        for v in (statistics.median(values.values()), values[where])
    )
    row(job, median, worst, where, f"{target:g} {unit}" + " **missed**" * missed)


def _explorers(chapter: Path) -> Iterator[Explorer]:
    shell = InteractiveShell.instance()
    for cell in json.loads(chapter.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code" and "remove-cell" not in cell["metadata"].get("tags", []):
            with redirect_stdout(StringIO()):
                outcome = shell.run_cell("".join(cell["source"]))
            outcome.raise_error()
            if isinstance(outcome.result, Explorer) and outcome.result.scene.dials:
                yield outcome.result


def _as_interact_does(explorer: Explorer, positions: list[int]) -> None:
    """A new figure with the same axes and content, as the PNG that the inline backend sends."""
    stage = explorer.scene.stage
    figure, grid = plt.subplots(1, len(stage.axes), figsize=(5 * len(stage.axes), 4), squeeze=False)
    for ax, model in zip(grid[0], stage.axes, strict=True):
        names = ("xscale", "yscale", "xlim", "ylim", "xlabel", "ylabel", "title")
        ax.set(**{name: getattr(model, f"get_{name}")() for name in names})
    if stage.background is not None:
        stage.background(*grid[0])
    stage.draw(*grid[0], **explorer.scene.arguments(positions))
    figure.savefig(BytesIO(), format="png", bbox_inches="tight")
    plt.close(figure)


def report_widgets() -> None:
    plt.switch_backend("agg")
    slowest, ratios, rng = {}, {}, np.random.default_rng(0)
    for explorer in (explorer for chapter in CHAPTERS for explorer in _explorers(chapter)):
        scene, inputs = explorer.scene, explorer.widget.inputs
        dials = list(scene.dials.values())
        slider = max(range(len(dials)), key=lambda i: len(dials[i].values))
        ours, theirs = [], []
        for position in np.unique(np.linspace(0, len(dials[slider].values) - 1, 7).astype(int)):
            positions = [int(rng.integers(len(dial.values))) for dial in dials]
            positions[slider] = int(position)
            for control, value in zip(inputs, positions, strict=True):
                control.value = type(control.value)(value)
            times = []
            for _ in range(3):
                inputs[slider].value = int(not position)
                times.append(seconds(partial(setattr, inputs[slider], "value", int(position))))
            ours.append(statistics.median(times))
            theirs.append(seconds(partial(_as_interact_does, explorer, positions)))
        slowest[scene.name] = 1000 * max(ours)
        ratios[scene.name] = statistics.median(theirs) / statistics.median(ours)
    header("job", "median", "worst", "where", "target")
    _summary("a live update, at the explorer's slowest setting", slowest, "ms", 100)
    _summary("against `interact` with a new figure", ratios, "×", 4, least=True)


def _run_live(chapter: Path) -> tuple[float, float]:
    """Seconds from starting a kernel to the end of Run All, and the kernel's peak memory in MB."""
    notebook = nbformat.read(chapter, as_version=4)
    # Linux only. getrusage would report the peak of this process, which the kernel inherits.
    probe = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) / 1000)"
    notebook.cells.append(nbformat.v4.new_code_cell(probe))
    client = NotebookClient(notebook, resources={"metadata": {"path": str(chapter.parent)}})
    return seconds(client.execute), float(notebook.cells[-1].outputs[0].text)


def report_notebooks() -> None:
    runs = {chapter.stem: _run_live(chapter) for chapter in CHAPTERS}
    header("job", "median", "worst", "where", "target")
    _summary("Run All, with the kernel's start", {n: run[0] for n, run in runs.items()}, "s", 30)
    _summary("the kernel's peak memory", {n: run[1] for n, run in runs.items()}, "MB", 1000)


def report_build() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in "book", "lib":
            shutil.copytree(ROOT / name, Path(folder) / name)
        for name in "_config.yml", "_toc.yml", "pyproject.toml", "README.md", "LICENSE":
            shutil.copy(ROOT / name, folder)
        build = partial(subprocess.run, BUILD_COMMAND, cwd=folder, check=True, capture_output=True)
        clean, edits = {"whole book": seconds(build)}, {}
        for chapter in CHAPTERS:
            (Path(folder) / "book" / chapter.name).touch()
            edits[chapter.stem] = seconds(build)
    header("job", "median", "worst", "where", "target")
    _summary("a clean build", clean, "s", 600)
    _summary("a build after editing one chapter", edits, "s", 60)
