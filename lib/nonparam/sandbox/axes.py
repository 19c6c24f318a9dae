"""The axes of a sketch: their limits, their ticks, and where a value falls in the picture."""

from dataclasses import dataclass
from html import escape

import numpy as np

from nonparam.formulas.arrays import Array

Limits = tuple[float, float]
# A picture is as wide as an explorer's, so that one style sheet serves both.
WIDTH, LEFT, RIGHT, TOP, BOTTOM = 4200, 640, 150, 90, 440


def round_step(length: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that is at least ``length``."""
    power = 10.0 ** np.floor(np.log10(length))
    return float(next(m * power for m in (1, 2, 5, 10) if m * power >= length * (1 - 1e-9)))


def padded(values: Array, share: float = 0.05) -> Limits:
    """Limits with a margin around the finite values, even if there is only one, or none."""
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 1.0)
    size = max(abs(low), abs(high))
    margin = share * (high - low) if high - low > 1e-9 * size else max(size / 10, float(size == 0))
    return float(low - margin), float(high + margin)


def number(value: float, digits: int = 3) -> str:
    """As one writes it on paper: 0.0123, 4200, −1.5e-07, ∞."""
    if np.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:.0f}" if 10**digits <= abs(value) < 1e9 else f"{value + 0.0:.{digits}g}"
    return "−" + text[1:] if text.startswith("-") else text


@dataclass(frozen=True)
class Axis:
    """``start`` and ``end`` are the places of the two limits, in the picture's units."""

    name: str
    limits: Limits
    start: float
    end: float
    log: bool = False

    def place(self, values: Array) -> Array:
        scale = np.log if self.log else np.asarray
        low, high = scale(self.limits)
        shares = np.clip((scale(values) - low) / (high - low), -50, 50)
        return self.start + shares * (self.end - self.start)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        low, high = self.limits
        if self.log:
            values = 10.0 ** np.arange(np.ceil(np.log10(low)), np.floor(np.log10(high)) + 1)
        else:
            step = round_step((high - low) / most)
            values = step * np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1)
        texts = [number(value, 12) for value in values]
        if not self.log and most > 2 and sum(map(len, texts)) > 30:
            return self.ticks(most - 1)
        return list(zip(self.place(values).tolist(), texts, strict=True))


def draw_axes(x: Axis, y: Axis) -> str:
    lines, parts = [f"M{x.start} {y.end}V{y.start}H{x.end}"], []
    for place, text in x.ticks(7):
        lines.append(f"M{place:.0f} {y.start}v35")
        parts.append(_text(place, y.start + 185, text, "middle", "muted"))
    for place, text in y.ticks(5 if y.start - y.end < 2000 else 7):
        lines.append(f"M{x.start} {place:.0f}h-35")
        squeeze = ' textLength="400" lengthAdjust="spacingAndGlyphs"' if len(text) > 5 else ""
        parts.append(_text(x.start - 60, place, text, "end", "muted", f' dy=".35em"{squeeze}'))
    parts.append(_text((x.start + x.end) / 2, y.start + 380, x.name[:50], "middle", "ink"))
    upright = ' transform="rotate(-90)"'
    parts.append(_text(-(y.start + y.end) / 2, 140, y.name[:30], "middle", "ink", upright))
    style = "fill:none;stroke:var(--muted);stroke-width:calc(.8*var(--pt))"
    return f'<path d="{"".join(lines)}" style="{style}"/>{"".join(parts)}'


def _text(x: float, y: float, text: str, anchor: str, color: str, extra: str = "") -> str:
    return (
        f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" style="fill:var(--{color})"{extra}>'
        f"{escape(text)}</text>"
    )
