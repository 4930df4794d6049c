import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

BATCH = 16


def load(settings, context):
    torch.set_num_threads(context["threads"])
    tokenizer = AutoTokenizer.from_pretrained(settings["model"])
    model = AutoModelForSeq2SeqLM.from_pretrained(settings["model"]).eval()
    end = model.config.eos_token_id

    def generate(prompts):
        # Batched and sorted by length, as someone who cares about speed would call it.
        sources = tokenizer(prompts).input_ids
        order = sorted(range(len(prompts)), key=lambda index: -len(sources[index]))
        outputs = [None] * len(prompts)
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            inputs = tokenizer([prompts[index] for index in batch], padding=True, return_tensors="pt")
            with torch.inference_mode():
                rows = model.generate(**inputs, num_beams=settings["beams"], max_new_tokens=settings["maxTokens"])
            for index, row in zip(batch, rows[:, 1:].tolist(), strict=False):
                outputs[index] = row[: row.index(end) + 1] if end in row else row
        return outputs

    generate(settings["prompts"][:1])
    return lambda: generate(settings["prompts"])
