"""From tokenised documents to tensors."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .config import Config
from .diversity import word_weights

PADDING = -1


@dataclass(frozen=True)
class Example:
    """Sentences of tokens. Each sentence ends with the end token."""

    source: list[list[int]]
    target: list[list[int]]
    # [i][j]: the probability that source sentence i comes just before j.
    probabilities: list[list[float]]

    @property
    def length(self) -> int:
        return sum(map(len, self.target))


@dataclass(frozen=True)
class Batch:
    """A row per document, with its sentences one after the other."""

    source: Tensor
    # The sentence that each source token belongs to, or PADDING.
    sentence_of: Tensor
    edges: Tensor
    target: Tensor
    # The same for the target's tokens. Its sentences stand in the order of the source's.
    target_sentence_of: Tensor
    # What each target token counts in the loss. Padding counts 0.
    weights: Tensor


def edges_of(probabilities: list[list[float]], epsilon: float) -> list[list[bool]]:
    """Equation 1."""
    return [[i != j and p >= epsilon for j, p in enumerate(row)] for i, row in enumerate(probabilities)]


def stack_edges(examples: list[Example], epsilon: float) -> Tensor:
    most = max(len(example.source) for example in examples)
    edges = torch.zeros(len(examples), most, most, dtype=torch.bool)
    for row, example in zip(edges, examples, strict=True):
        size = len(example.source)
        row[:size, :size] = torch.tensor(edges_of(example.probabilities, epsilon))
    return edges


def collate(examples: list[Example], config: Config, lambdas: list[float], device: str = "cpu") -> Batch:
    def pad(rows: list[list[int]] | list[list[float]], filler: int = 0) -> Tensor:
        width = max(map(len, rows))
        return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)

    def owners(documents: list[list[list[int]]]) -> Tensor:
        return pad([[at for at, sentence in enumerate(document) for _ in sentence] for document in documents], PADDING)

    return Batch(
        source=pad([[token for sentence in e.source for token in sentence] for e in examples]),
        sentence_of=owners([e.source for e in examples]),
        edges=stack_edges(examples, config.epsilon).to(device),
        target=pad([[token for sentence in e.target for token in sentence] for e in examples]),
        target_sentence_of=owners([e.target for e in examples]),
        weights=pad(
            [[w for sentence in e.target for w in word_weights(e.source, sentence, lambdas)] for e in examples]
        ),
    )
