"""The commands, options and formats that the other benchmarks leave out, each at two sizes."""
import random
from itertools import accumulate

from pathlib import Path
from typing import Callable, Union

import pyagrum

from harness import SCRATCH, call, fieldwork, heading, report, require

Command = list[Union[str, Path]]
MODEL = SCRATCH / "commands.model"


def growth(work: str, command: Callable[[int], Command], size: int) -> None:
    small, large = (fieldwork(*command(n), repeats=2) for n in (size // 10, size))
    times = large.seconds / small.seconds
    report(work, large, notes=require(work, times < 20, f"{times:.1f}× the time of a tenth"))


def corpus(form: str, sentences: int) -> Path:
    """Sentences of 20 Chinese words with 12 labels, in one of the input formats."""
    rng, path = random.Random(1), SCRATCH / f"{sentences}.{form}"
    if path.exists():
        return path
    with open(path, "w") as file:
        for _ in range(sentences):
            labels = rng.choices(range(12), k=20)
            words = [chr(0x4e00 + 40 * y + rng.randrange(60)) * (1 + y % 2) for y in labels]
            line = {"columns": "{word} L{y}\n", "crfsuite": "L{y}\tw={word}\tplace:{t}\n",
                    "conllu": "{t}\t{word}\t_\tL{y}\t_\t_\t_\t_\t_\t_\n",
                    "segmented": "{word} ", "text": "{word}"}[form]
            print("".join(line.format(t=t + 1, word=word, y=y)
                          for t, (word, y) in enumerate(zip(words, labels))), file=file)
    return path


def taggers() -> None:
    for kind in "hmm", "maxent", "memm", "crf":
        fieldwork("train", kind, corpus("columns", 1000), "-o", MODEL, repeats=1)
        for words in ["tag"], ["score"], ["eval"], ["tag", "--marginals"], ["tag", "--nbest=5"]:
            growth(f"`{' '.join(words)}`, {kind}",
                   lambda n: [*words, MODEL, corpus("columns", n)], 10_000)
        report(f"`tag --explain`, {kind}",
               fieldwork("tag", MODEL, corpus("columns", 10_000), "--explain"))
        report(f"`weights`, {kind}", fieldwork("weights", MODEL))
    for form, tagged in ("conllu", "conllu"), ("crfsuite", "crfsuite"), ("segmented", "text"):
        growth(f"Five CRF iterations, from `{form}`", lambda n: [
            "train", "crf", corpus(form, n), "--input-format", form, "--iterations=5", "-o", MODEL],
            10_000)
        growth(f"`tag`, from `{tagged}`",
               lambda n: ["tag", MODEL, corpus(tagged, n), "--input-format", tagged], 10_000)


def table(rows: int, columns: int) -> Path:
    """Each column depends on the one before."""
    rng, path = random.Random(1), SCRATCH / f"{rows}x{columns}.csv"
    with open(path, "w") as file:
        print(",".join(f"X{k}" for k in range(columns)), file=file)
        for _ in range(rows):
            states = accumulate(rng.choices((0, 0, 1, 2), k=columns))
            print(",".join("abc"[state % 3] for state in states), file=file)
    return path


def fit(rows: int, columns: int, edge: str) -> Command:
    graph = " ".join(f"X{k - 1}{edge}X{k}" for k in range(1, columns))
    return ["train", "network", table(rows, columns), "--graph", graph, "-o", SCRATCH / "fit.fw"]


def tables() -> None:
    for name, edge in ("Bayesian", "->"), ("Markov", "-"):
        growth(f"`train network`, {name}: 100,000 cases of 20 variables",
               lambda n: fit(n, 20, edge), 100_000)
        growth(f"`train network`, {name}: 1,000 cases of 1,000 variables",
               lambda n: fit(1000, n, edge), 1000)
    shape = pyagrum.fastBN("->".join(f"X{k}{{a|b|c}}" for k in range(20)))
    cases = str(table(100_000, 20))
    report("Counting those 100,000 cases", fieldwork(*fit(100_000, 20, "->")), "pyAgrum",
           call(lambda: pyagrum.BNLearner(cases, shape).learnParameters(shape.dag())), at_least=2)

    fieldwork("train", "logistic", table(10_000, 20), "-o", MODEL, repeats=1)
    for words in ["tag"], ["score"], ["eval"], ["tag", "--marginals"]:
        growth(f"`{' '.join(words)}`, logistic: 100,000 rows of 20 words",
               lambda n: [*words, MODEL, table(n, 20)], 100_000)


def main() -> None:
    heading("Using taggers, on 10,000 sentences of 20 words")
    taggers()
    heading("Tables of cases, and practice")
    tables()
    report("`quiz viterbi --solution`", fieldwork("quiz", "viterbi", "--solution"))
    report("`check lihang-11.3`",
           fieldwork("check", "lihang-11.3", "delta = [1 0.5; 2.4 2.5; 4.3 3.9]"))
    growth("`sheets`: 100 of three problems, in LaTeX", lambda n: [
        "sheets", "forward", "viterbi", "z", f"--count={n}", "--format=latex"], 100)
