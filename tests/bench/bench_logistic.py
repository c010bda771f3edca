"""Logistic regression beside liblinear-train and scikit-learn. Every time includes reading."""
import gzip
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.datasets import dump_svmlight_file, load_svmlight_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from harness import DATA, SCRATCH, call, fieldwork, heading, report, require, run

MODEL, THEIRS = SCRATCH / "logistic.model", SCRATCH / "liblinear.model"


def unpacked(source: str, name: str, copies: int = 1) -> Path:
    path = SCRATCH / name
    path.write_bytes(gzip.decompress((DATA / "tabular" / source).read_bytes()) * copies)
    return path


def load(path: Path) -> tuple[Any, Any]:
    if path.suffix == ".csv":
        table = np.loadtxt(path, delimiter=",")
        return table[:, :-1], table[:, -1]
    x, y = load_svmlight_file(str(path))
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    return x, y


def as_libsvm(path: Path) -> Path:
    if path.suffix == ".csv":
        dump_svmlight_file(*load(path), str(path.with_suffix(".libsvm")), zero_based=False)
    return path.with_suffix(".libsvm")


def documents(name: str, rows: int, words: int, classes: int) -> Path:
    """Bags of words with Zipf's frequencies and unit length, labelled by a random model."""
    rng = np.random.default_rng(1)
    length, frequency = 80, 1 / np.arange(10, words + 10)
    drawn = rng.permutation(words)[rng.choice(words, rows * length, p=frequency / frequency.sum())]
    x = scipy.sparse.csr_matrix((np.ones(drawn.size), (np.arange(drawn.size) // length, drawn)))
    x.data = np.round(x.data / np.sqrt(length), 6)
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    y = (x @ rng.normal(0, 5, (x.shape[1], classes)) + rng.gumbel(size=(rows, classes))).argmax(1)
    dump_svmlight_file(x, y, str(SCRATCH / name), zero_based=False)
    return SCRATCH / name


def measurements(name: str, rows: int, columns: int) -> Path:
    """A table with no zeros, whose columns are correlated."""
    rng = np.random.default_rng(1)
    causes = rng.normal(size=(rows, 20))
    x = causes @ rng.normal(size=(20, columns)) + rng.normal(3, 1, (rows, columns))
    y = causes[:, 0] + causes[:, 1] + rng.logistic(size=rows) > 0
    np.savetxt(SCRATCH / name, np.c_[x, y], fmt="%.5g", delimiter=",")
    return SCRATCH / name


def loss_of(model: Any, x: Any, y: Any) -> float:
    likelihood = log_loss(y, model.predict_proba(x), normalize=False)
    return float(likelihood + (model.coef_ ** 2).sum() / 2)


def compare(name: str, path: Path, solvers: list[str]) -> None:
    """The peers get a tolerance of 1e-4 and 1e-6; scikit-learn's best listed solver counts."""
    ours = fieldwork("train", "logistic", path, "-o", MODEL, "--format", "json", repeats=5)
    results = json.loads(ours.output)["results"]
    theirs = run("liblinear-train", "-q", "-s", "0", "-e", "0.0001", as_libsvm(path), THEIRS)
    report(f"train, {name}", ours, "liblinear-train", theirs, at_least=2)

    models = {s: LogisticRegression(solver=s, tol=1e-6, max_iter=10000) for s in solvers}
    times = {s: call(lambda: models[s].fit(*load(path)), repeats=2) for s in solvers}
    best = min(solvers, key=lambda s: times[s].seconds)
    x, y = load(path)
    tight = LogisticRegression(solver=solvers[0], tol=1e-9, max_iter=50).fit(x, y)
    excess = results["loss"] / loss_of(tight, x, y) - 1
    close = require(name, results["converged"] and abs(excess) < 1e-6, "at the optimum")
    report(f"train, {name}", ours, f"scikit-learn, {best}", times[best], at_least=2,
           notes=f"{close} (relative difference {excess:.0e})")


def sparse_and_tag(name: str, path: Path) -> None:
    run("liblinear-train", "-q", "-s", "0", path, THEIRS, repeats=1)
    fieldwork("train", "logistic", path, "-o", MODEL, repeats=1)
    report(f"tag, {name}", fieldwork("tag", MODEL, path), "liblinear-predict",
           run("liblinear-predict", path, THEIRS, SCRATCH / "labels"), at_least=2)
    report(f"train with L1, {name}",
           fieldwork("train", "logistic", path, "-o", MODEL, "--l1", "1", "--l2", "0"),
           "liblinear-train",
           run("liblinear-train", "-q", "-s", "6", "-e", "0.0001", path, THEIRS), at_least=2)


def main() -> None:
    heading("Logistic regression")
    warnings.simplefilter("ignore")
    wide = documents("wide.libsvm", 40000, 100000, 2)
    if (DATA / "tabular").is_dir():
        narrow = ["newton-cholesky", "newton-cg"]
        compare("a9a", unpacked("a9a.gz", "a9a.libsvm"), narrow + ["lbfgs"])
        compare("a9a ten times over", unpacked("a9a.gz", "a9a10.libsvm", 10), narrow[:1])
        compare("digits, 10 classes", unpacked("digits-train.csv.gz", "digits.csv"), narrow)
        sparse_and_tag("a9a", SCRATCH / "a9a.libsvm")
    compare("40,000 documents, 100,000 words", wide, ["newton-cg", "lbfgs"])
    compare("10,000 documents, 20 classes", documents("topics.libsvm", 10000, 30000, 20),
            ["newton-cg", "lbfgs"])
    compare("20,000 dense rows of 100", measurements("dense.csv", 20000, 100), ["newton-cholesky"])
    sparse_and_tag("40,000 documents", wide)
