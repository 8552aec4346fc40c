"""The one switch governs Python and Prolog alike."""

import pytest

from versionspace import InputError, accelerators
from versionspace.bridge import holds


def test_the_switch_overrides_thresholds(every_mode):
    assert accelerators.pays(1, 100) == (every_mode == "forced")
    assert accelerators.pays(100, 100) == (every_mode != "off")
    assert holds("accelerators/switch", "pays", "always", 0) == (every_mode != "off")


def test_an_unknown_mode_is_refused(set_mode):
    set_mode("fast")
    with pytest.raises(InputError, match="off, on or forced"):
        accelerators.pays()
