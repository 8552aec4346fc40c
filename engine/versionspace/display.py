"""How notebooks display our objects, without the core knowing of pictures."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    """An object that a notebook shows as HTML. The top package plugs in the `renderer`."""

    __slots__ = ()

    renderer: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayed.renderer(self)
