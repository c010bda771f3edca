"""CRFsuite on the same attributes as Fieldwork, which are made here independently.

As a program, `crfsuite_peer.py ATTRIBUTES MODEL` trains in a process of its own, so that its
memory can be measured, and prints the seconds of training alone and the loss.
"""
import gzip
import itertools
import json
import re
import sys
import time
import unicodedata
from pathlib import Path
from typing import Iterator

import pycrfsuite

Sentence = list[list[str]]  # tokens, each with its columns and then its label
SHAPES = {"Lu": "X", "Lt": "X", "Ll": "x", "Lo": "h", "Nd": "d"}


def blocks(path: Path) -> Iterator[list[str]]:
    with (gzip.open(path, "rt") if path.suffix == ".gz" else open(path)) as file:
        for filled, lines in itertools.groupby((line.rstrip("\n") for line in file), bool):
            if filled:
                yield list(lines)


def read(path: Path, target: str) -> list[Sentence]:
    if not target:
        return [[line.split() for line in block] for block in blocks(path)]
    rows = [[line.split("\t") for line in block if re.match(r"\d+\t", line)]
            for block in blocks(path)]
    if target != "segmentation":
        return [[[w[1], w[3 if target == "upos" else 4]] for w in words] for words in rows]
    return [[[char, place] for w in words for char, place in
             zip(w[1], "S" if len(w[1]) == 1 else "B" + "M" * (len(w[1]) - 2) + "E")]
            for words in rows]


def macro(sentence: Sentence, t: int, name: str, row: int, column: int, size: int = 0) -> str:
    at = t + row
    if not 0 <= at < len(sentence):
        return f"_B{at if at < 0 else at - len(sentence) + 1:+}"
    word = sentence[at][column]
    if name == "shape":
        shapes = (SHAPES.get(unicodedata.category(char), char) for char in word)
        return "".join(shape for shape, _ in itertools.groupby(shapes))
    return {"x": word, "lower": word.lower(), "prefix": word[:size], "suffix": word[-size:]}[name]


def attributes(sentence: Sentence, template: str) -> list[list[str]]:
    lines = "\n".join(line for line in template.splitlines() if line.startswith("U"))
    pieces = re.split(r"%(\w+)\[(.*?)\]", lines)
    macros = [(before, name, [int(n) for n in numbers.split(",")])
              for before, name, numbers in zip(pieces[::3], pieces[1::3], pieces[2::3])]
    return [("".join(before + macro(sentence, t, name, *numbers)
                     for before, name, numbers in macros) + pieces[-1]).split("\n")
            for t in range(len(sentence))]


def write_attributes(sentences: list[Sentence], template: str, path: Path) -> None:
    with open(path, "w") as file:
        for sentence in sentences:
            labels = [token[-1] for token in sentence]
            print(json.dumps([attributes(sentence, template), labels]), file=file)


def train(path: Path, model: Path, **options: float) -> tuple[float, float]:
    trainer = pycrfsuite.Trainer(
        verbose=False, params={"c2": 0.5, "feature.possible_transitions": True, **options})
    with open(path) as file:
        for line in file:
            trainer.append(*json.loads(line))
    start = time.perf_counter()
    trainer.train(str(model))
    return time.perf_counter() - start, trainer.logparser.last_iteration["loss"]


if __name__ == "__main__":
    print(*train(Path(sys.argv[1]), Path(sys.argv[2])))
