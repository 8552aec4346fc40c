"""Weka's classifiers, run on given folds."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from string import Template

import numpy as np
from numpy.typing import NDArray

from benchmarks.harness import Skip
from versionspace.columns import Column, Numbers
from versionspace.reading import Examples

_JAR = Path("/usr/share/java/weka.jar")

# One Java process serves all the folds of a table, so only the first pays for compilation.
_DRIVER = Template("""
import weka.core.Instances;

public class Folds {
    public static void main(String[] args) throws Exception {
        Instances all = new Instances(new java.io.FileReader(args[0]));
        double[] folds = all.attributeToDoubleArray(0);
        all.deleteAttributeAt(0);
        all.setClassIndex(all.numAttributes() - 1);
        for (int fold = 0; fold < Integer.parseInt(args[1]); fold++) {
            Instances train = new Instances(all, 0), test = new Instances(all, 0);
            for (int i = 0; i < folds.length; i++)
                (folds[i] == fold ? test : train).add(all.instance(i));
            var model = new weka.classifiers.$classifier();
            long start = System.nanoTime();
            model.buildClassifier(train);
            double seconds = (System.nanoTime() - start) / 1e9, right = 0;
            for (int i = 0; i < test.numInstances(); i++)
                if (model.classifyInstance(test.instance(i)) == test.instance(i).classValue())
                    right++;
            System.out.println(right / test.numInstances() + " " + ($size) + " " + seconds);
        }
    }
}
""")


@dataclass(frozen=True)
class Outcome:
    """What one learner did on one fold, or on average."""

    accuracy: float
    size: float
    seconds: float


def weka(
    classifier: str,
    size: str,
    examples: Examples,
    folds: NDArray[np.intp],
    count: int,
    scratch: Path,
) -> list[Outcome]:
    """A classifier such as `trees.J48`, with its defaults, on each of the first `count` folds.

    `size` is a Java expression in `model`.
    """
    if not _JAR.exists() or not shutil.which("java"):
        raise Skip("needs Java and Debian's weka")
    columns = [Numbers(folds.astype(np.float64), whole=True), *examples.columns, examples.labels]
    header = [f"@attribute a{i} {_arff_type(column)}" for i, column in enumerate(columns)]
    rows = map(",".join, zip(*map(_arff_cells, columns), strict=True))
    table, driver = scratch / "folds.arff", scratch / "Folds.java"
    table.write_text("\n".join(["@relation folds", *header, "@data", *rows, ""]))
    driver.write_text(_DRIVER.substitute(classifier=classifier, size=size))
    words = ["java", "-cp", str(_JAR), str(driver), str(table), str(count)]
    lines = subprocess.check_output(words, text=True).splitlines()
    return [Outcome(*map(float, line.split())) for line in lines]


def _arff_type(column: Column) -> str:
    if isinstance(column, Numbers):
        return "numeric"
    return "{" + ",".join(map(str, range(len(column.values)))) + "}"


def _arff_cells(column: Column) -> list[str]:
    cells = column.numbers if isinstance(column, Numbers) else column.codes
    return np.where(column.missing, "?", cells.astype(str)).tolist()
