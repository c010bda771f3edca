"""One timed job for pyAgrum, in a process of its own so that its time and memory can be capped.

usage: networks_peer.py JOB MODEL [EVIDENCE.json [ARGUMENT]]. Prints JSON with `seconds`, which
counts reading the model but not starting Python.
"""
import json
import resource
import sys
import time
from typing import Any

import pyagrum as gum

Marginals = dict[str, list[float]]
MEMORY_CAP = 10 << 30


def exact(engine: str, model: str, evidence: dict[str, str], target: str) -> Marginals:
    net = gum.loadMRF(model) if "MRF" in engine else gum.loadBN(model)
    inference = getattr(gum, engine)(net)
    inference.setEvidence({name: net[name].index(state) for name, state in evidence.items()})
    if target:
        inference.addTarget(target)
    inference.makeInference()
    return {name: inference.posterior(name).tolist()
            for name in ([target] if target else net.names())}


def approximate(engine: str, model: str, evidence: dict[str, str], steps: int) -> Marginals:
    net = gum.loadBN(model)
    inference = getattr(gum, engine)(net)
    inference.setEvidence({name: net[name].index(state) for name, state in evidence.items()})
    inference.setEpsilon(1e-10)
    inference.setMinEpsilonRate(0)
    inference.setMaxIter(steps)
    if engine != "LoopyBeliefPropagation":
        inference.setEpsilon(0)
        inference.setPeriodSize(steps)
    if engine == "GibbsSampling":  # so that a step is one sweep
        inference.setNbrDrawnVar(net.size() - len(evidence))
        inference.setDrawnAtRandom(False)
        inference.setBurnIn(steps // 10)
    inference.makeInference()
    return {name: inference.posterior(name).tolist() for name in net.names()
            if name not in evidence}


def work(job: str, model: str, evidence: dict[str, str], argument: str) -> Any:
    if job == "convert":
        return gum.saveBN(gum.loadBN(model), argument)
    if job == "read":
        return gum.loadBN(model).size()
    if job in ("GibbsSampling", "WeightedSampling", "LoopyBeliefPropagation"):
        return approximate(job, model, evidence, int(argument))
    return exact(job, model, evidence, argument)


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    job, model, evidence_file, argument = (sys.argv[1:] + ["", ""])[:4]
    evidence = {}
    if evidence_file:
        with open(evidence_file) as file:
            evidence = json.load(file)
    best, spent = float("inf"), 0.0
    for _ in range(3):
        start = time.perf_counter()
        answer = work(job, model, evidence, argument)
        seconds = time.perf_counter() - start
        best, spent = min(best, seconds), spent + seconds
        if spent > 0.4:
            break
    print(json.dumps({"seconds": best, "answer": answer}))


if __name__ == "__main__":
    main()
