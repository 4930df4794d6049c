from itertools import islice

import pytest
import samples
import torch
from corpg.batch import collate
from corpg.model import Corpg
from corpg.pointer import order_loss
from corpg.schedule import batches
from corpg.trainer import Trainer
from safetensors.torch import load_file, save_file

EXAMPLES = [samples.example(2 + seed % 3, seed) for seed in range(20)]
COMPACT = {"adapter_rank": 2, "graph_width": 8}


def trained(root, name, stage, updates, before=None):
    base, folder = root / "base", root / name
    if not base.exists():
        base.mkdir()
        save_file(samples.model(variant="transformer-doc").state_dict(), base / "model.safetensors")
    folder.mkdir(exist_ok=True)
    config = samples.config(adapter_rank=2, variant="transformer-sent") if stage == "sentences" else None
    recipe = samples.recipe(stage=stage, start_from=str(base), continue_from=before and str(root / before))
    trainer = Trainer(folder, config or samples.config(**COMPACT), recipe, EXAMPLES, "cpu")
    for batch in islice(batches(EXAMPLES, recipe, trainer.seen), updates):
        trainer.update(batch)
    trainer.save()
    return load_file(folder / "model.safetensors")


def changed(before, after):
    return {name.split(".")[0] for name in before if not torch.equal(before[name], after[name])}


def test_each_stage_keeps_only_what_it_adds_and_changes_only_what_it_teaches(tmp_path):
    sentences = trained(tmp_path, "sentences", "sentences", 3)
    assert {name.split(".")[-1] for name in sentences} == {"adapter_up", "adapter_down"}
    assert all(tensor.dtype == torch.float16 and tensor.any() for tensor in sentences.values())
    order = trained(tmp_path, "order", "order", 3, "sentences")
    assert changed(sentences, order) == set()
    assert changed(trained(tmp_path, "untrained", "order", 0, "sentences"), order) == {"narrow", "graph", "pointer"}
    assert changed(order, trained(tmp_path, "all", "documents", 3, "order")) == {"decoder", "combination", "copy_gate"}


@pytest.mark.parametrize("stage", ["sentences", "order", "documents"])
def test_a_resumed_stage_equals_one_that_never_stopped(tmp_path, stage):
    trained(tmp_path, "parts", stage, 3)
    assert changed(trained(tmp_path, "whole", stage, 9), trained(tmp_path, "parts", stage, 6)) == set()


def test_batches_of_like_length_show_each_example_once():
    found = list(islice(batches(EXAMPLES, samples.recipe(stage="sentences"), 0), 20))
    order = [EXAMPLES.index(example) for batch in found for example in batch]
    assert sorted(order[:20]) == sorted(order[20:40]) == list(range(20))
    assert max(batch[-1].length - batch[0].length for batch in found) < 8


def test_the_decoder_sees_only_the_sentence_that_it_tells():
    model = Corpg(samples.config(**COMPACT)).eval()
    batch = collate([samples.example(3)], model.config, [])
    assert torch.equal(model(batch).attention > 0, batch.target_sentence_of[:, :, None] == batch.sentence_of[:, None])


def test_the_order_loss_counts_only_untold_and_real_sentences():
    # With even scores, three sentences cost log 3 + log 2 + log 1, and two cost log 2 + log 1.
    assert order_loss(torch.zeros(2, 4, 3), torch.tensor([3, 2])) == pytest.approx(torch.tensor(12.0).log() / 5)
