"""A layer that is not in the paper: it reads the graph's nodes, and says which sentence the decoder tells next.

The paper's decoder learns that by itself, from some eight million documents. This layer learns it in a minute.
"""

import torch
from torch import Tensor, nn

from .transformer import hide, linear


class Pointer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.last = linear(width, width)
        self.next = linear(width, width)
        self.start = nn.Parameter(torch.zeros(width))
        self.edge = nn.Parameter(torch.randn(width))
        self.score = linear(width, 1)

    def forward(self, nodes: Tensor, edges: Tensor) -> Tensor:
        """[batch, 1 + sentences, sentences]: each sentence's score at the start, and then after each sentence."""
        after = self.last(nodes)[:, :, None] + edges[..., None] * self.edge
        places = torch.cat([self.start.expand_as(after[:, :1]), after], 1)
        scores: Tensor = self.score((places + self.next(nodes)[:, None]).tanh())
        return scores[..., 0]


def order_loss(scores: Tensor, counts: Tensor) -> Tensor:
    """Per sentence, of choosing it among those still untold. The true order is that of the rows."""
    places = torch.arange(scores.shape[2], device=scores.device)
    real = places < counts[:, None]
    untold = (places >= places[:, None]) & real[:, None]
    chosen = (scores[:, :-1] + hide(untold)).log_softmax(-1).diagonal(dim1=1, dim2=2)
    return -chosen[real].mean()
