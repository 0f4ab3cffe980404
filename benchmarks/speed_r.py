"""treelib beside R's rpart and earth, when they are installed."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed_tools import Table, Tables, best_times, duration, print_heading, print_row
from treelib import ClassificationTree, Mars, RegressionTree, prune_by_cv

# R's clock counts whole milliseconds, so each of three timings repeats the fit for a while.
SCRIPT = """
suppressMessages(library({package}))
d <- read.csv(commandArgs(TRUE)[1])
if ({has_classes}) d$y <- factor(d$y)
once <- function() {{
  start <- proc.time(); n <- 0
  repeat {{ {call}; n <- n + 1; spent <- sum((proc.time() - start)[1:2]); if (spent > 0.2) break }}
  spent / n
}}
cat(min(replicate(3, once())))
"""
RPART = "rpart(y ~ ., d, cp = 0, xval = 10, maxcompete = 0, maxsurrogate = 0)"


def compare_with_r(tables: Tables) -> None:
    """Pruning by 10-fold cross-validation with rpart's size limits, and MARS of degree 1 and 2."""
    check = ["Rscript", "-e", "library(rpart); library(earth)"]
    if not shutil.which("Rscript") or subprocess.run(check, capture_output=True).returncode:
        print("\nR with rpart and earth is not installed, so that comparison was skipped.")
        return
    print_heading("Against R", "Work", "Table", "treelib", "R", "Speed-up")
    for table in (tables.real("houses"), tables.real("spam"), tables.simulated(15_000, 10)):
        model = ClassificationTree if table.has_classes else RegressionTree
        tree = model(min_samples_split=20, min_samples_leaf=7)
        [ours] = best_times(partial(prune_by_cv, tree, table.X, table.y))
        _report("`prune_by_cv` and rpart", table, ours, _time_in_r("rpart", RPART, table))
    for table in (tables.real("houses"), tables.simulated(500, 10), tables.simulated(10_000, 10)):
        for degree in (1, 2):
            [ours] = best_times(partial(Mars(max_degree=degree).fit, table.X, table.y))
            theirs = _time_in_r("earth", f"earth(y ~ ., d, degree = {degree})", table)
            _report(f"`Mars` and earth, degree {degree}", table, ours, theirs)


def _time_in_r(package: str, call: str, table: Table) -> float:
    with tempfile.TemporaryDirectory() as folder:
        data, script = Path(folder, "table.csv"), Path(folder, "time.R")
        table.X.assign(y=table.y).to_csv(data, index=False)
        has_classes = str(table.has_classes).upper()
        script.write_text(SCRIPT.format(package=package, call=call, has_classes=has_classes))
        return float(subprocess.check_output(["Rscript", script, data], text=True))


def _report(work: str, table: Table, ours: float, theirs: float) -> None:
    print_row(work, table, duration(ours), duration(theirs), f"{theirs / ours:.2f}×")
