"""Section 3 of the paper, with the switches of its Table 3."""

import torch
from torch import Tensor, nn

from .adapters import add_adapters
from .batch import PADDING, Batch
from .config import MOST_SENTENCES, Config
from .graph import TwoWay
from .pointer import Pointer
from .prediction import Prediction
from .transformer import Stack, hide, linear


def sinusoids(count: int, width: int) -> Tensor:
    angles = torch.arange(count)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    return torch.cat([angles.sin(), angles.cos()], 1)[:, :width].contiguous()


class Combination(nn.Module):
    """Equation 8."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.linear = nn.Linear(2 * width, width)
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(width)

    def forward(self, words: Tensor, context: Tensor) -> Tensor:
        combined: Tensor = self.norm(self.dropout(self.linear(torch.cat([words, context], -1)).relu()))
        return combined


class NarrowCombination(nn.Module):
    """Equation 8 as a small change to the words, which is none at first."""

    def __init__(self, width: int, narrow: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width + narrow, narrow)
        self.widen = linear(narrow, width, gain=0)

    def forward(self, words: Tensor, context: Tensor) -> Tensor:
        # The factor suits the size of T5's vectors, which a few updates would otherwise drown.
        change: Tensor = 0.02 * self.widen(self.linear(torch.cat([words, context], -1)).relu())
        return words + change


class Corpg(nn.Module):
    """Writes a document sentence by sentence. Each sentence follows the start token and closes with the end token."""

    positions: Tensor

    def __init__(self, config: Config, dropout: float = 0) -> None:
        super().__init__()
        self.config = config
        width = config.d_model
        self.shared = nn.Embedding(config.vocab_size, width)
        self.encoder = Stack(config, dropout, decoding=False)
        self.decoder = Stack(config, dropout, decoding=True)
        self.lm_head = None if config.tie_word_embeddings else linear(width, config.vocab_size)
        if config.adapter_rank:
            self.requires_grad_(False)
            add_adapters(self.decoder, config.adapter_rank)
        plain = config.variant.startswith("transformer-")
        has_graph = config.variant in ("corpg", "gat")
        narrow = config.graph_width
        self.narrow = nn.Sequential(linear(width, narrow), nn.LayerNorm(narrow)) if narrow else nn.Identity()
        self.graph = TwoWay(narrow or width, config.graph_heads, config.variant == "corpg") if has_graph else None
        self.pointer = Pointer(narrow) if narrow else None
        self.combination = (
            None if plain else NarrowCombination(width, narrow) if narrow else Combination(width, dropout)
        )
        self.copy_gate = None if plain else nn.Linear(width, 1)
        if config.variant == "positions":
            self.register_buffer("positions", sinusoids(MOST_SENTENCES, width))

    def encode_words(self, batch: Batch) -> Tensor:
        """Hiding the other sentences is the same as encoding each alone, since positions are relative."""
        groups = batch.sentence_of == PADDING if self.config.variant == "transformer-doc" else batch.sentence_of
        words: Tensor = self.encoder(self.shared(batch.source), groups[:, :, None] == groups[:, None])[0]
        return words

    def sentence_context(self, words: Tensor, batch: Batch) -> Tensor:
        """For each word, what is known about its sentence's place."""
        sentences = torch.arange(batch.edges.shape[1], device=words.device)
        members = (batch.sentence_of[:, :, None] == sentences).to(words.dtype)
        if self.config.variant == "positions":
            return members @ self.positions[sentences]
        if self.graph is None:
            return torch.zeros_like(words)
        means = members.transpose(1, 2) @ words / members.sum(1).clamp_min(1)[..., None]
        nodes: Tensor = self.graph(self.narrow(means), batch.edges, batch.sentence_of.amax(1) + 1)
        return members @ nodes

    def forward(self, batch: Batch) -> Prediction:
        config = self.config
        memory = self.encode_words(batch)
        if self.combination is not None:
            memory = self.combination(memory, self.sentence_context(memory, batch))

        read = batch.target.roll(1, 1)
        read[:, 0] = config.eos_token_id
        read[read == config.eos_token_id] = config.decoder_start_token_id
        earlier = torch.ones(1, read.shape[1], read.shape[1], dtype=torch.bool, device=read.device).tril()
        visible = (batch.sentence_of != PADDING)[:, None]
        if self.pointer is not None:
            visible = batch.target_sentence_of[:, :, None] == batch.sentence_of[:, None]
        source = (memory, hide(visible)[:, None])
        states, attention = self.decoder(self.shared(read), earlier, source)

        head = self.shared if self.lm_head is None else self.lm_head
        scaled = states * config.d_model**-0.5 if config.scale_decoder_outputs else states
        gate = None if self.copy_gate is None else self.copy_gate(states)
        return Prediction(nn.functional.linear(scaled, head.weight).log_softmax(-1), attention, gate)
