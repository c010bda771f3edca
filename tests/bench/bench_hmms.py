"""Baum-Welch, likelihood, Viterbi and posteriors beside hmmlearn's faster implementation."""
import json
import logging
import math
from pathlib import Path

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from harness import FIELDWORK, SCRATCH, Run, call, fieldwork, heading, report, require, run

SIZES = [(2, 6, 1, 1_000_000), (8, 27, 100, 5000), (45, 5000, 8000, 25), (256, 1000, 20, 1000)]
OPERATIONS = Path(FIELDWORK).parent / "tests/bench/hmm_operations"
START, DATA = SCRATCH / "start.json", SCRATCH / "symbols.txt"


def agree(name: str, ours: float, theirs: float) -> str:
    return require(name, math.isclose(ours, theirs, rel_tol=1e-8), "the same result")


def compare(states: int, symbols: int, count: int, length: int) -> float:
    rng = np.random.default_rng(states)
    peer = CategoricalHMM(states, n_features=symbols, implementation="scaling", init_params="",
                          n_iter=10, tol=-math.inf)
    peer.startprob_ = rng.dirichlet(np.ones(states))
    peer.transmat_ = rng.dirichlet(np.ones(states), states)
    peer.emissionprob_ = rng.dirichlet(np.ones(symbols), states)
    x, lengths = rng.integers(symbols, size=(count * length, 1)), [length] * count
    START.write_text(json.dumps({
        "model": "hmm", "states": list(range(states)), "symbols": list(range(symbols)),
        "start": peer.startprob_.tolist(), "transition": peer.transmat_.tolist(),
        "emission": peer.emissionprob_.tolist()}))
    DATA.write_text("\n\n".join("\n".join(map(str, row)) for row in x.reshape(count, -1).tolist()))
    size = f"{states} states, {count:,} × {length:,}"

    operations = {
        "Likelihood": lambda: peer.score(x, lengths),
        "Viterbi": lambda: peer.decode(x, lengths)[0],
        "Posteriors": lambda: peer.predict_proba(x, lengths)[::length, 0].sum()}
    lines = run(OPERATIONS, START, DATA, "2", repeats=1).output.splitlines()
    for (name, operation), line in zip(operations.items(), lines):
        seconds, value = map(float, line.split())
        found: list[float] = []
        theirs = call(lambda: found.append(operation()), repeats=3 if states < 45 else 1)
        report(f"{name}, in the library: {size}", Run(seconds), "hmmlearn", theirs, at_least=2,
               notes=agree(name, value, found[0]))

    train = ["train", "hmm", str(DATA), "--unsupervised", "--init", str(START), "--iterations=10",
             "-o", str(SCRATCH / "hmm.model"), "--format", "json", "--threads"]
    ours, theirs = fieldwork(*train, "2"), call(lambda: peer.fit(x, lengths), repeats=1)
    loss = json.loads(ours.output)["results"]["loss"]
    report(f"Ten Baum-Welch steps: {size}", ours, "hmmlearn", theirs, at_least=2,
           notes=agree(size, -loss, peer.score(x, lengths)))
    if count > 1:
        report("The same on two threads", ours, "one thread", fieldwork(*train, "1"),
               at_least=1.7)
    return theirs.seconds / ours.seconds


def main() -> None:
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    heading("Hidden Markov models")
    ratios = [compare(*size) for size in SIZES]
    report("Ten Baum-Welch steps: geometric mean", None, "hmmlearn",
           ratio=math.prod(ratios) ** (1 / len(ratios)), at_least=5)
