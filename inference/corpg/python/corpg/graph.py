"""The graph GRU of section 3.3. `edges[b, i, j]` says that sentence i reads well just before sentence j."""

import torch
from torch import Tensor, nn

from .transformer import hide, join_heads, linear, split_heads


class GraphAttention(nn.Module):
    """Equations 2 to 4, with scaled scores. A node without edges gets the zero vector."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.q = linear(width, width)
        self.k = linear(width, width)
        self.v = linear(width, width)
        self.o = linear(width, width)

    def forward(self, sentences: Tensor, nodes: Tensor, edges: Tensor) -> Tensor:
        query, key, value = (split_heads(x, self.heads) for x in (self.q(sentences), self.k(nodes), self.v(nodes)))
        scores = query @ key.transpose(2, 3) * query.shape[-1] ** -0.5
        weights = (scores + hide(edges[:, None])).softmax(-1) * edges[:, None]
        output: Tensor = self.o(join_heads(weights @ value))
        return output


class GruCell(nn.Module):
    """Equation 5. It is not `nn.GRUCell`, which has biases and resets after its product."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.z = linear(2 * width, width)
        self.r = linear(2 * width, width)
        self.m = linear(2 * width, width)

    def forward(self, gathered: Tensor, sentences: Tensor) -> Tensor:
        both = torch.cat([gathered, sentences], -1)
        update, reset = self.z(both).sigmoid(), self.r(both).sigmoid()
        candidate = self.m(torch.cat([reset * gathered, sentences], -1)).tanh()
        return torch.lerp(gathered, candidate, update)


class OneWay(nn.Module):
    """One layer, applied as often as a document has sentences. Without `gated`, a sum stands in for the GRU cell."""

    def __init__(self, width: int, heads: int, gated: bool) -> None:
        super().__init__()
        self.attention = GraphAttention(width, heads)
        self.cell = GruCell(width) if gated else torch.add
        self.norm = nn.LayerNorm(width)

    def forward(self, sentences: Tensor, edges: Tensor, counts: Tensor) -> Tensor:
        nodes: Tensor = self.norm(self.cell(torch.zeros_like(sentences), sentences))
        for depth in range(1, sentences.shape[1]):
            deeper = self.norm(self.cell(self.attention(sentences, nodes, edges), sentences))
            # A short document stops at its own depth, so that the others in its batch make no difference.
            nodes = torch.where((depth < counts)[:, None, None], deeper, nodes)
        return nodes


class TwoWay(nn.Module):
    """Equation 7."""

    def __init__(self, width: int, heads: int, gated: bool) -> None:
        super().__init__()
        self.along = OneWay(width, heads, gated)
        self.against = OneWay(width, heads, gated)

    def forward(self, sentences: Tensor, edges: Tensor, counts: Tensor) -> Tensor:
        nodes: Tensor = self.along(sentences, edges, counts) + self.against(sentences, edges.transpose(1, 2), counts)
        return nodes
