"""Which documents each update sees, and how large it is. Both follow from counts alone, so that a run can resume."""

import random
from collections.abc import Iterator
from itertools import count

from .batch import Example
from .config import Recipe


def learning_rate(recipe: Recipe, update: int) -> float:
    """Rises in a line, and then falls with the inverse square root. Updates count from 1."""
    return recipe.learning_rate * min(update / recipe.warmup, float((recipe.warmup / update) ** 0.5))


def in_like_lengths(shuffled: list[Example], batch_tokens: int, draw: random.Random) -> list[Example]:
    """An order in which each batch holds examples of about one length, and so needs almost no padding."""
    groups: list[list[Example]] = [[]]
    tokens = 0
    for example in sorted(shuffled, key=lambda example: (example.length, sum(map(len, example.source)))):
        groups[-1].append(example)
        tokens += example.length
        if tokens >= batch_tokens:
            groups.append([])
            tokens = 0
    return [example for group in [*draw.sample(groups[:-1], len(groups) - 1), groups[-1]] for example in group]


def batches(examples: list[Example], recipe: Recipe, seen: int) -> Iterator[list[Example]]:
    """Endless batches of shuffled epochs, from the document after the first `seen`."""
    first_epoch, skipped = divmod(seen, len(examples))
    batch: list[Example] = []
    tokens = 0
    for epoch in count(first_epoch):
        draw = random.Random(f"{recipe.seed} {epoch}")
        shuffled = draw.sample(examples, len(examples))
        alike = recipe.stage in ("sentences", "documents")
        if alike:
            shuffled = in_like_lengths(shuffled, recipe.batch_tokens, draw)
        for example in shuffled[skipped if epoch == first_epoch else 0 :]:
            batch.append(example)
            tokens += example.length
            if tokens >= recipe.batch_tokens or len(batch) == len(examples):
                yield batch
                batch, tokens = [], 0
        if alike and batch:
            yield batch
            batch, tokens = [], 0


def passes(batch: list[Example], most_tokens: int) -> Iterator[list[Example]]:
    """Splits a batch into parts of like length that each fit in memory, padding included."""
    rest = sorted(batch, key=lambda example: -example.length)
    while rest:
        alike = sum(2 * example.length >= rest[0].length for example in rest)
        size = max(1, min(alike, most_tokens // rest[0].length))
        yield rest[:size]
        rest = rest[size:]
