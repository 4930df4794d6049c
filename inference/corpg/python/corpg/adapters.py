"""Low-rank adapters (Hu et al. 2022), which change a frozen checkpoint by a few million numbers."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class Adapted(nn.Module):
    """A linear layer whose weight is `weight + adapter_up @ adapter_down`. It starts as the layer that it replaces."""

    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight = layer.weight
        self.adapter_down = nn.Parameter(torch.randn(rank, layer.in_features) * layer.in_features**-0.5)
        self.adapter_up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        change = functional.linear(rows, self.adapter_down)
        return functional.linear(rows, self.weight).addmm_(change, self.adapter_up.T).reshape(*x.shape[:-1], -1)


def add_adapters(module: nn.Module, rank: int) -> None:
    for parent in list(module.modules()):
        for name, child in list(parent.named_children()):
            if isinstance(child, nn.Linear):
                setattr(parent, name, Adapted(child, rank))


def paces(model: nn.Module) -> dict[nn.Parameter, float]:
    """Factors on the learning rate. T5's matrices differ twentyfold in size, and each should move by the same share."""
    layers = [layer for layer in model.modules() if isinstance(layer, Adapted)]
    return {layer.adapter_up: 0.5 * layer.weight.norm().item() / len(layer.weight) ** 0.5 for layer in layers}
