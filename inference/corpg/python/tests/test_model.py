import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
import samples
import torch
from corpg.batch import Example, collate
from corpg.config import Config, TrainingError
from corpg.model import Corpg
from corpg.prediction import summed_loss
from corpg.pretrained import load_t5, pass_words_through

FIXTURES = Path(__file__).parents[3] / "onnx/seq2seq/fixtures"


def distributions(model, example):
    batch = collate([example], model.config, [])
    return model(batch).log_probabilities(batch.source, torch.arange(model.config.vocab_size)[None, None])[0]


def permuted(example, seed):
    order = random.Random(seed).sample(range(len(example.source)), len(example.source))
    graph = [[example.probabilities[i][j] for j in order] for i in order]
    return Example([example.source[i] for i in order], example.target, graph)


def differ(model, first, second):
    return (distributions(model, first) - distributions(model, second)).abs().max() > 1e-4


@pytest.mark.parametrize("variant", ["corpg", "gat", "no-graph"])
@pytest.mark.parametrize("size", [1, 2, 5, 12])
def test_permuting_sentences_with_their_graph_changes_nothing(variant, size):
    model, example = samples.model(variant=variant), samples.example(size)
    assert not any(differ(model, example, permuted(example, seed)) for seed in range(4))


@pytest.mark.parametrize(
    ("variant", "reads_order", "reads_graph"),
    [
        ("corpg", False, True),
        ("gat", False, True),
        ("no-graph", False, False),
        ("positions", True, False),
        ("transformer-doc", True, False),
    ],
)
def test_what_each_variant_reads(variant, reads_order, reads_graph):
    model, example = samples.model(variant=variant), samples.example(5)
    assert differ(model, example, permuted(example, 0)) == reads_order
    assert differ(model, example, replace(example, probabilities=samples.example(5, 1).probabilities)) == reads_graph
    assert distributions(model, example).exp().sum(1).tolist() == pytest.approx([1] * example.length)


@pytest.mark.parametrize("variant", ["corpg", "positions", "transformer-doc"])
def test_padding_changes_nothing(variant):
    model, examples = samples.model(variant=variant), [samples.example(size, size) for size in (2, 7, 4)]

    def loss(some):
        batch = collate(some, model.config, [2, 1])
        return summed_loss(model(batch), batch, 0.1).item()

    assert loss(examples) == pytest.approx(sum(loss([example]) for example in examples), rel=1e-5)


def started_from(name, variant):
    tied = name == "t5"
    model = Corpg(replace(Config.read(FIXTURES / name), variant=variant, scale_decoder_outputs=tied)).eval()
    load_t5(model, FIXTURES / name)
    return model


@pytest.mark.parametrize("name", ["t5", "flan-t5"])
def test_a_t5_checkpoint_predicts_what_it_does_in_transformers(name):
    model = started_from(name, "transformer-doc")
    for case in json.loads((FIXTURES / "reference.json").read_text())[name]:
        assert [distributions(model, Example([case["source"]], case["greedy"], [[0]])).argmax(1).tolist()] == case[
            "greedy"
        ]


def test_the_new_layers_start_by_passing_the_words_through():
    torch.manual_seed(0)
    model = started_from("t5", "corpg")
    batch = collate([samples.example(5)], model.config, [])
    pass_words_through(model, batch)
    words = model.encode_words(batch)
    combined = model.combination(words, model.sentence_context(words, batch))
    assert torch.cosine_similarity(words, combined, dim=2).mean() > 0.9


def test_a_checkpoint_of_other_sizes_is_refused():
    with pytest.raises(TrainingError, match=r"lacks the tensor shared\.weight"):
        load_t5(samples.model(), FIXTURES / "t5")
