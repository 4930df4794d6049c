import random
from itertools import islice

import pytest
import samples
import torch
from corpg.aids import corrected, drill
from corpg.config import TrainingError
from corpg.schedule import batches, learning_rate
from corpg.trainer import Trainer
from safetensors.torch import load_file

EXAMPLES = [samples.example(2 + seed % 3, seed) for seed in range(10)]


def trained(folder, updates, recipe=None):
    folder.mkdir(exist_ok=True)
    trainer = Trainer(folder, samples.config(), recipe or samples.recipe(), EXAMPLES, "cpu")
    for batch in islice(batches(EXAMPLES, trainer.recipe, trainer.seen), updates):
        trainer.update(batch)
    trainer.save()
    return trainer


def test_the_rate_rises_and_then_falls():
    assert [learning_rate(samples.recipe(), update) for update in (1, 4, 16)] == pytest.approx([0.0025, 0.01, 0.005])


def test_each_epoch_shows_each_document_once_in_an_order_of_its_own():
    seen = [
        EXAMPLES.index(example) for batch in islice(batches(EXAMPLES, samples.recipe(), 0), 20) for example in batch
    ]
    assert sorted(seen[:10]) == sorted(seen[10:20]) == list(range(10))
    assert seen[:10] != seen[10:20]


def test_a_drill_copies_openings_in_the_order_of_most_edges():
    draw = random.Random(0)
    drills = [drill(EXAMPLES, draw) for _ in range(200)]
    sentences = [sentence for example in EXAMPLES for sentence in example.target]
    assert {len(each.source) for each in drills} == {2, 3, 4}
    for each in drills:
        assert each.source == each.target
        assert all(any([*whole[: len(own) - 1], 1] == own for whole in sentences) for own in each.source)
    pairs = [(each.probabilities[0][1], each.probabilities[1][0]) for each in drills]
    assert set(pairs) == {(1, 0), (0, 1)}
    assert pairs.count((1, 0)) > 180


def test_correction_turns_edges_to_the_true_order():
    example, draw = samples.example(3), random.Random(0)
    assert corrected(example, 0, draw) == example
    graph = corrected(example, 1, draw).probabilities
    assert [graph[i][j] for i in range(3) for j in range(3) if i != j] == [1, 1, 0, 1, 0, 0]
    assert example == samples.example(3)


def test_a_resumed_run_equals_one_that_never_stopped(tmp_path):
    trained(tmp_path / "whole", 7)
    trained(tmp_path / "parts", 3)
    assert trained(tmp_path / "parts", 4).updates == 7
    whole, parts = (load_file(tmp_path / name / "model.safetensors") for name in ("whole", "parts"))
    assert all(torch.equal(whole[name], parts[name]) for name in whole)


def test_a_batch_is_split_when_memory_runs_out_and_gives_the_same_loss(tmp_path):
    def trainer():
        return Trainer(tmp_path, samples.config(), samples.recipe(dropout=0), EXAMPLES, "cpu")

    def run_out(_, inputs):
        if len(inputs[0].source) > most:
            raise torch.cuda.OutOfMemoryError

    tight, most = trainer(), 3
    tight.model.register_forward_pre_hook(run_out)
    assert tight.update(EXAMPLES) == pytest.approx(trainer().update(EXAMPLES))
    most = 0
    with pytest.raises(TrainingError, match="single document"):
        tight.update(EXAMPLES)


def test_divergence_and_a_damaged_checkpoint_are_named(tmp_path):
    trainer = trained(tmp_path, 1)
    trainer.model.copy_gate.bias.data.fill_(torch.nan)
    with pytest.raises(TrainingError, match="diverged at update 2"):
        trainer.update(EXAMPLES)
    (tmp_path / "checkpoint.pt").write_bytes(b"rubbish")
    with pytest.raises(TrainingError, match="is damaged"):
        trained(tmp_path, 1)
