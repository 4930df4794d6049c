"""What `parapanel train-corpg` asks for. Its `presets.ts` holds the values."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal

Variant = Literal["corpg", "no-graph", "positions", "gat", "transformer-doc", "transformer-sent"]
Stage = Literal["sentences", "order", "documents"]

MOST_SENTENCES = 100


class TrainingError(Exception):
    """A failure that the user can act on. Its message is shown as it stands."""


@dataclass(frozen=True)
class Config:
    """A model's config.json. The Transformer's fields have T5's names."""

    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    feed_forward_proj: str = "relu"
    tie_word_embeddings: bool = True
    scale_decoder_outputs: bool = True
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128
    layer_norm_epsilon: float = 1e-6
    decoder_start_token_id: int = 0
    eos_token_id: int = 1
    variant: Variant = "corpg"
    graph_heads: int = 8
    epsilon: float = 0.5
    # Above 0, the Transformer is frozen, and its decoder has adapters of this rank.
    adapter_rank: int = 0
    # Above 0, CoRPG's own layers have this width instead of the Transformer's, and a pointer chooses the order.
    graph_width: int = 0

    @staticmethod
    def read(folder: Path) -> "Config":
        stored = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        return Config(**{field.name: stored[field.name] for field in fields(Config) if field.name in stored})


@dataclass(frozen=True)
class Recipe:
    """How to train."""

    # The folder of a T5 checkpoint to start from, or None for random weights.
    start_from: str | None
    # Target tokens per update.
    batch_tokens: int
    # The peak, reached after `warmup` updates.
    learning_rate: float
    warmup: int
    dropout: float
    label_smoothing: float
    # The lambdas of equation 9, for words, word pairs and so on.
    diversity: list[float]
    seed: int
    # See aids.py: made-up documents per real one, and the share of corrected edges.
    drills: int
    correction: float
    # Which part of a model with adapters learns, and the folder of the stage before.
    stage: Stage | None = None
    continue_from: str | None = None
