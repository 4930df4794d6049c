"""The encoder and decoder. They are T5's, tensor names included, so that a T5 checkpoint can start them."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from .config import Config

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": functional.relu,
    "gated-gelu": lambda x: functional.gelu(x, approximate="tanh"),
}


def linear(inputs: int, outputs: int, gain: float = 1) -> nn.Linear:
    layer = nn.Linear(inputs, outputs, bias=False)
    nn.init.normal_(layer.weight, std=gain * inputs**-0.5)
    return layer


def split_heads(x: Tensor, heads: int) -> Tensor:
    """[batch, items, width] to [batch, heads, items, width / heads]."""
    return x.reshape(*x.shape[:2], heads, -1).transpose(1, 2)


def join_heads(x: Tensor) -> Tensor:
    return x.transpose(1, 2).flatten(2)


def hide(visible: Tensor) -> Tensor:
    """What to add to attention scores so that only the visible count."""
    return torch.where(visible, 0.0, -1e30)


def distance_bucket(distance: int, buckets: int, farthest: int) -> int:
    """Each near distance has a bucket of its own, and far ones have buckets that widen logarithmically."""
    exact = buckets // 2
    if distance < exact:
        return distance
    return min(exact + int(math.log(distance / exact, farthest / exact) * (buckets - exact) + 1e-9), buckets - 1)


class Attention(nn.Module):
    def __init__(self, config: Config, dropout: float) -> None:
        super().__init__()
        inner = config.num_heads * config.d_kv
        self.heads = config.num_heads
        # T5 does not scale its scores, but starts its queries that much smaller.
        self.q = linear(config.d_model, inner, config.d_kv**-0.5)
        self.k = linear(config.d_model, inner)
        self.v = linear(config.d_model, inner)
        self.o = linear(inner, config.d_model)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, memory: Tensor, bias: Tensor) -> tuple[Tensor, Tensor]:
        """The output, and the weights as [batch, heads, queries, keys]."""
        query, key, value = (split_heads(y, self.heads) for y in (self.q(x), self.k(memory), self.v(memory)))
        weights = (query @ key.transpose(2, 3) + bias).softmax(-1)
        return self.o(join_heads(self.dropout(weights) @ value)), weights


class FeedForward(nn.Module):
    def __init__(self, config: Config, dropout: float) -> None:
        super().__init__()
        self.activate = ACTIVATIONS[config.feed_forward_proj]
        self.gated = config.feed_forward_proj.startswith("gated-")
        if self.gated:
            self.wi_0 = linear(config.d_model, config.d_ff)
            self.wi_1 = linear(config.d_model, config.d_ff)
        else:
            self.wi = linear(config.d_model, config.d_ff)
        self.wo = linear(config.d_ff, config.d_model)
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor) -> Tensor:
        inner = self.activate(self.wi_0(x)) * self.wi_1(x) if self.gated else self.activate(self.wi(x))
        output: Tensor = self.wo(self.dropout(inner))
        return output


class Block(nn.Module):
    def __init__(self, config: Config, dropout: float, decoding: bool) -> None:
        super().__init__()
        parts: dict[str, nn.Module] = {"SelfAttention": Attention(config, dropout)}
        if decoding:
            parts["EncDecAttention"] = Attention(config, dropout)
        parts["DenseReluDense"] = FeedForward(config, dropout)
        self.layer = nn.ModuleList(
            nn.ModuleDict({name: part, "layer_norm": nn.RMSNorm(config.d_model, config.layer_norm_epsilon)})
            for name, part in parts.items()
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, x: Tensor, bias: Tensor, source: tuple[Tensor, Tensor] | None) -> tuple[Tensor, Tensor]:
        """The new states, and the weights of the last attention. `source` is the encoded source and its bias."""
        part = self.layer.get_submodule
        normed = part("0.layer_norm")(x)
        update, weights = part("0.SelfAttention")(normed, normed, bias)
        x = x + self.dropout(update)
        if source is not None:
            update, weights = part("1.EncDecAttention")(part("1.layer_norm")(x), *source)
            x = x + self.dropout(update)
        last = len(self.layer) - 1
        return x + self.dropout(part(f"{last}.DenseReluDense")(part(f"{last}.layer_norm")(x))), weights


class Stack(nn.Module):
    """Knows only how far apart two tokens are, never where they stand."""

    TABLE = "0.layer.0.SelfAttention"
    buckets: Tensor

    def __init__(self, config: Config, dropout: float, decoding: bool) -> None:
        super().__init__()
        layers = config.num_decoder_layers if decoding else config.num_layers
        self.block = nn.ModuleList(Block(config, dropout, decoding) for _ in range(layers))
        self.final_layer_norm = nn.RMSNorm(config.d_model, config.layer_norm_epsilon)
        self.dropout = nn.Dropout(dropout)

        count, self.farthest = config.relative_attention_num_buckets, config.relative_attention_max_distance
        self.block.get_submodule(self.TABLE).relative_attention_bias = nn.Embedding(count, config.num_heads)
        # The encoder spends half its buckets on the tokens ahead.
        each_way, ahead = (count, 0) if decoding else (count // 2, count // 2)
        offsets = range(-self.farthest, self.farthest + 1)
        buckets = [ahead * (offset > 0) + distance_bucket(abs(offset), each_way, self.farthest) for offset in offsets]
        self.register_buffer("buckets", torch.tensor(buckets), persistent=False)

    def forward(self, x: Tensor, visible: Tensor, source: tuple[Tensor, Tensor] | None = None) -> tuple[Tensor, Tensor]:
        """`visible` is [batch or 1, queries, keys]. Gives the states, and the last attention's mean over its heads."""
        places = torch.arange(x.shape[1], device=x.device)
        offsets = (places - places[:, None]).clamp(-self.farthest, self.farthest) + self.farthest
        table = self.block.get_submodule(f"{self.TABLE}.relative_attention_bias")
        bias = table(self.buckets[offsets]).permute(2, 0, 1) + hide(visible)[:, None]
        x = self.dropout(x)
        for block in self.block:
            x, weights = block(x, bias, source)
        return self.dropout(self.final_layer_norm(x)), weights.mean(1)
