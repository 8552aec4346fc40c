"""HTML about a model: the report, and what a notebook displays.

A page holds every answer ready-made. Its script, `page.js`, only shows, hides and marks elements.
"""

from versionspace.pages.page import report

__all__ = ["report"]
