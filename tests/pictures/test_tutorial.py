"""The tutorial notebook, run from top to bottom."""

import nbformat
from nbclient import NotebookClient

from tests.pictures.subjects import EXAMPLES

CHECK = """
for training, test in (polynomial_errors, tree_errors):
    assert training[-1] < training[0] / 2 and test[-1] > 1.2 * min(test)
"""


def test_it_runs_and_shows_overfitting(tmp_path, monkeypatch):
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.read(EXAMPLES / "tutorial.ipynb", 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    notebook.cells.append(nbformat.v4.new_code_cell(CHECK))
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": EXAMPLES}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    shown = [output.data for output in outputs if "data" in output]
    displayed = {data["text/plain"].split(":")[0] for data in shown if "text/html" in data}
    assert {"<Language", "<VersionSpace", "<RuleSet", "<Tree"} <= displayed
    assert sum("image/png" in data for data in shown) == 2
