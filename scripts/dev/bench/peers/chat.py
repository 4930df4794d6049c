import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

BATCH = 16


def load(settings, context):
    torch.set_num_threads(context["threads"])
    tokenizer = AutoTokenizer.from_pretrained(settings["model"], padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(settings["model"], dtype=torch.float32).eval()
    end = model.config.eos_token_id

    def generate(conversations, limit):
        # Batched and sorted by length, as someone who cares about speed would call it.
        prompts = tokenizer.apply_chat_template(conversations, add_generation_prompt=True)
        order = sorted(range(len(prompts)), key=lambda index: -len(prompts[index]))
        outputs = [None] * len(prompts)
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            inputs = tokenizer.pad({"input_ids": [prompts[index] for index in batch]}, return_tensors="pt")
            with torch.inference_mode():
                rows = model.generate(**inputs, do_sample=False, max_new_tokens=limit)
            for index, row in zip(batch, rows[:, inputs["input_ids"].shape[1] :].tolist(), strict=True):
                outputs[index] = row[: row.index(end) + 1] if end in row else row
        return outputs

    generate([[{"role": "system", "content": "Hello."}]], 4)
    return lambda: generate(settings["conversations"], settings["maxTokens"])
