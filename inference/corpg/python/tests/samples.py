import random

import torch
from corpg.batch import Example
from corpg.config import Config, Recipe
from corpg.model import Corpg

SIZES = {"vocab_size": 20, "d_model": 16, "d_kv": 4, "d_ff": 24, "num_heads": 2, "num_layers": 2}


def config(**changes):
    return Config(**SIZES, num_decoder_layers=2, graph_heads=2, **changes)


def model(**changes):
    torch.manual_seed(0)
    return Corpg(config(**changes)).eval()


def recipe(**changes):
    usual = {"batch_tokens": 40, "learning_rate": 0.01, "warmup": 4, "dropout": 0.1, "label_smoothing": 0.1}
    return Recipe(
        **{**usual, "start_from": None, "diversity": [2, 1], "seed": 1, "drills": 1, "correction": 0.5, **changes}
    )


def example(size, seed=0):
    draw = random.Random(seed)

    def sentences():
        return [[*draw.choices(range(2, 20), k=draw.randint(1, 5)), 1] for _ in range(size)]

    return Example(sentences(), sentences(), [[draw.random() for _ in range(size)] for _ in range(size)])
