"""transformers has no perplexity function, so this is the usual recipe at its best: batches sorted by length."""

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

BATCH = 16


def load(job, context):
    tokenizer = AutoTokenizer.from_pretrained(job["model"])
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(job["model"])

    @torch.inference_mode()
    def perplexities(texts):
        rows = tokenizer(texts).input_ids
        order = sorted((i for i, row in enumerate(rows) if len(row) > 1), key=lambda i: len(rows[i]))
        found = [None] * len(rows)
        for start in range(0, len(order), BATCH):
            indices = order[start : start + BATCH]
            batch = tokenizer.pad({"input_ids": [rows[i] for i in indices]}, return_tensors="pt")
            labels = batch.input_ids.masked_fill(batch.attention_mask == 0, -100).roll(-1, dims=1)
            labels[:, -1] = -100
            logits = model(**batch, use_cache=False).logits
            losses = torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
            means = losses.view_as(labels).sum(dim=1) / (labels != -100).sum(dim=1)
            for i, value in zip(indices, means.exp().tolist(), strict=False):
                found[i] = value
        return found

    perplexities(["Loading is not timed."])
    return lambda: perplexities([pair["output"] for pair in job["pairs"]])
