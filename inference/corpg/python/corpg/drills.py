"""Made-up documents whose order shows only in their graph.

A real document teaches order at five of its 170 tokens, through a graph that is often wrong. That is too faint for a
short run. A drill costs a sixth as much, and leaves no doubt about what the graph is for.
"""

import random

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
