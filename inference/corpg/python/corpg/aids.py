"""Two aids, not in the paper, by which a short run learns to follow its graph.

A real document teaches order at five of its 170 tokens, through a graph that is often wrong. That is too faint.
"""

import random
from dataclasses import replace

from .batch import Example

MOST_TOKENS = 6
# The share of edges that point the wrong way, lest the model be lost in a real graph, which has cycles.
WRONG_EDGES = 0.05


def drill(examples: list[Example], draw: random.Random) -> Example:
    """The openings of unrelated sentences, as many as some real document has, to be copied in the graph's order."""
    size = len(draw.choice(examples).target)
    whole = [draw.choice(draw.choice(examples).target) for _ in range(size)]
    sentences = [[*sentence[:-1][: draw.randint(2, MOST_TOKENS)], sentence[-1]] for sentence in whole]
    probabilities = [[0.0] * size for _ in range(size)]
    for later in range(size):
        for earlier in range(later):
            first, second = (later, earlier) if draw.random() < WRONG_EDGES else (earlier, later)
            probabilities[first][second] = 1
    return Example(sentences, sentences, probabilities)


def corrected(example: Example, share: float, draw: random.Random) -> Example:
    """Gives about that share of the pairs of sentences the edge of their true order, and no other."""
    probabilities = [list(row) for row in example.probabilities]
    for later in range(len(probabilities)):
        for earlier in range(later):
            if draw.random() < share:
                probabilities[earlier][later], probabilities[later][earlier] = 1, 0
    return replace(example, probabilities=probabilities)
