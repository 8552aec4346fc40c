"""Files and frames, opened as tables of cells that are not yet interpreted."""
