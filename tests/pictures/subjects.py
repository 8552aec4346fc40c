"""Models to draw, and ways to read a picture back."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl

import versionspace
from versionspace.pictures.shapes import Text

EXAMPLES = Path(__file__).parents[2] / "examples"
AWKWARD = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    r"$\frac{1}{0}$ \N \l",
    "50% & #1_a^b~{c}",
    "`x` *y* [z](w) | é",
    "]]> <!-- &amp;",
]


def example(name):
    return versionspace.learn(EXAMPLES / f"{name}.csv", EXAMPLES / f"{name}.vsl")


def awkward_rows():
    """Every name, value and label is markup of some kind. The space stays open."""
    name, other, label, first, second, third = AWKWARD
    rows = [(first, third, name), (second, second, other)] * 2
    return [{name: a, other: b, label: c} for a, b, c in rows]


def awkward_space():
    return versionspace.learn(awkward_rows(), positive=AWKWARD[0])


def points(count, seed=0):
    x, y = np.random.default_rng(seed).random((2, count))
    is_inside = (abs(x - 0.5) < 0.3) & (abs(y - 0.4) < 0.2)
    return pl.DataFrame({"x": x, "y": y, "inside": np.where(is_inside, "yes", "no")})


def pairs(count):
    """G has 2 ** count members, and the space 3 ** count."""
    rows = [
        {**{f"a{i}": "q" if i // 2 == pair else "p" for i in range(2 * count)}, "label": "no"}
        for pair in range(-1, count)
    ]
    rows[0]["label"] = "yes"
    return versionspace.learn(rows)


def texts(picture):
    """The lines of text that an XML parser finds in the SVG."""
    root = ElementTree.fromstring(picture.svg())
    assert {element.tag.split("}")[1] for element in root.iter()} <= {
        "svg",
        "g",
        "rect",
        "path",
        "text",
        "title",
    }
    return [element.text for element in root.iter("{http://www.w3.org/2000/svg}text")]


def shapes(picture, kind=Text, **wanted):
    return [
        shape
        for shape in picture.shapes
        if isinstance(shape, kind) and all(getattr(shape, k) == v for k, v in wanted.items())
    ]
