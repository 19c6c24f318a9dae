"""Draw every setting of an explorer and pack the frames for the static player.

Frames are numbered with the last dial running fastest, and cut into slices. A slice is gzipped
JSON, ``{"texts": [...], "frames": [[readout, [fragment, ...], ...], ...]}``, in which numbers
point into ``texts``, so a fragment that a control does not change is stored once. It is wrapped
in a script, because a page opened from disk may load scripts but not fetch files.
"""

import gzip
import json
import math
from base64 import b64encode
from hashlib import sha256
from itertools import product
from typing import Any

from nonparam.explore import markup
from nonparam.explore.scene import Scene
from nonparam.explore.stage import Frame

MAX_FRAMES = 5000
_MAX_KEY_ENTRIES = 10
_SLICE_CHARACTERS = 400_000


class _Slice:
    def __init__(self, first: int) -> None:
        self.first, self.characters = first, 0
        self._texts: dict[str, int] = {}
        self._frames: list[list[Any]] = []

    def add(self, frame: Frame) -> None:
        panels = [[self._number(fragment) for fragment in panel] for panel in frame.panels]
        self._frames.append([self._number(frame.readout), *panels])

    def _number(self, text: str) -> int:
        if text not in self._texts:
            self.characters += len(text)
        return self._texts.setdefault(text, len(self._texts))

    def script(self) -> str:
        content = json.dumps(
            {"texts": list(self._texts), "frames": self._frames}, separators=(",", ":")
        )
        packed = b64encode(gzip.compress(content.encode(), compresslevel=6, mtime=0)).decode()
        return f'document.currentScript.frames="{packed}";\n'


def record(scene: Scene, still: Frame) -> dict[str, Any]:
    """The figure's markup and the files of its frames, as the site extension expects them."""
    sizes = [len(dial.values) for dial in scene.dials.values()]
    if math.prod(sizes) > MAX_FRAMES:
        raise ValueError(
            f"the figure {scene.name!r} has {' × '.join(map(str, sizes))} = {math.prod(sizes):,} "
            f"frames, and the limit is {MAX_FRAMES:,}. Use fewer controls or fewer positions."
        )
    files: dict[str, str] = {}
    key, player = dict(still.key), None
    if sizes:
        slices = [_Slice(0)]
        for number, positions in enumerate(product(*map(range, sizes))):
            if slices[-1].characters > _SLICE_CHARACTERS:
                slices.append(_Slice(number))
            frame = scene.frame(positions)
            slices[-1].add(frame)
            # One key for all frames, so that the page does not jump when an entry comes or goes.
            key |= {label: swatch for label, swatch in frame.key.items() if label not in key}
        if len(key) > _MAX_KEY_ENTRIES:
            raise ValueError(
                f"the figure {scene.name!r} uses {len(key)} labels. Keep labels fixed, and put "
                "changing numbers in the readout."
            )
        listing = []
        for part in slices:
            script = part.script()
            file = f"{scene.name}-{sha256(script.encode()).hexdigest()[:10]}.js"
            files[file] = script
            listing.append({"first": part.first, "file": file})
        player = markup.player_controls(scene, listing)
    return {
        "name": scene.name,
        "title": scene.title,
        "caption": scene.caption,
        "html": markup.figure(scene, still, key, player),
        "thumbnail": markup.panel(scene, still, 0) if sizes else "",
        "files": files,
    }
