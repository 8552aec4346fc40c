"""The ten best subgroups by weighted relative accuracy, against pysubgroup.

Both sides start from the same pandas frame, of a table's text columns, since pysubgroup would put
numbers into bins and we try every threshold. pysubgroup is timed by the faster of its two exact
searches. It needs a limit on the conditions, and gets the most that any of our ten has, or three.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import versionspace
from benchmarks.harness import Options, Row, Skip, Timing, best_of, time_peer

_TOP = 10
_TABLES = {
    "uci/vote": "republican",
    "uci/tic-tac-toe": "positive",
    "risk/insurance": "no",
    "risk/attrition": "Yes",
    "uci/kr-vs-kp": "won",
    "uci/mushroom": "poisonous",
    "uci/nursery": "priority",
    "uci/adult": ">50K",
}


def run(options: Options) -> Iterator[Row]:
    import pandas as pd

    try:
        import pysubgroup  # noqa: F401
    except ImportError:
        raise Skip("needs pysubgroup") from None
    for name, positive in list(_TABLES.items())[: 1 if options.quick else None]:
        frame = pd.read_csv(options.dataset(f"{name}.csv"), keep_default_na=False)
        table = frame.iloc[:, :-1].select_dtypes(exclude="number").replace("?", "unstated")
        yield _compared(name, table.assign(target=frame.iloc[:, -1] == positive))


def _compared(name: str, table: Any) -> Row:
    positive = table["target"].to_numpy()
    balance = 1 - positive.mean()
    ours = best_of(lambda: versionspace.best_fit(table, balance=balance, top=_TOP))
    fit = ours.result
    covered = [each.hypothesis.covered(fit.examples) for each in fit.ranking]
    qualities = [(positive[rows] - positive.mean()).sum() / len(rows) for rows in covered]
    depth = max(3, *(each.hypothesis.size for each in fit.ranking))
    timings = {
        search: time_peer(_pysubgroup, table, search, depth, timeout=20, repeats=2)
        for search in ("Apriori", "DFS")
    }
    search = min(timings, key=lambda search: timings[search].seconds)
    theirs = timings[search]
    assert fit.optimal
    # pysubgroup also lists further descriptions of the same rows, so only its best must be ours.
    assert not theirs.finished or abs(theirs.result[0] - qualities[0]) < 1e-9
    work = f"{name.partition('/')[2]}, {len(table):,} rows of {table.shape[1] - 1} columns"
    return Row(work, ours, f"pysubgroup, {search}", theirs, 10, note=f"{depth} conditions")


def _pysubgroup(table: Any, search: str, depth: int) -> Timing:
    import pysubgroup as ps

    def find() -> list[float]:
        selectors = ps.create_selectors(table, ignore=["target"])
        target = ps.BinaryTarget("target", True)
        task = ps.SubgroupDiscoveryTask(table, target, selectors, ps.WRAccQF(), _TOP, depth)
        method = ps.Apriori() if search == "Apriori" else ps.DFS(ps.BitSetRepresentation)
        return [float(quality) for quality, _ in method.execute(task).to_descriptions()]

    with warnings.catch_warnings(action="ignore"):
        return best_of(find, 1)
