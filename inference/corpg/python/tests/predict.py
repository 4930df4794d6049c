"""For the tests in TypeScript: what a model's folder predicts at each place of the outputs on standard input."""

import json
import sys
from pathlib import Path

import torch
from corpg.batch import Example, collate
from corpg.config import Config
from corpg.model import Corpg
from corpg.pretrained import load_t5
from safetensors.torch import load_file

folder = Path(sys.argv[1])
model = Corpg(Config.read(folder)).eval()
base = json.loads((folder / "config.json").read_text()).get("base_model")
if base:
    load_t5(model, Path(base))
model.load_state_dict(load_file(folder / "model.safetensors"), strict=not base)
results = []
for case in json.load(sys.stdin):
    target = [[]]
    for token in case["tokens"]:
        target[-1].append(token)
        target += [[]] if token == model.config.eos_token_id else []
    batch = collate([Example(case["sentences"], target, case["probabilities"])], model.config, [])
    with torch.no_grad():
        found = model(batch).log_probabilities(batch.source, torch.arange(model.config.vocab_size)[None, None])[0]
    # Decoding never writes the start token.
    found[:, model.config.decoder_start_token_id] = -torch.inf
    results.append({"likeliest": found.argmax(1).tolist(), "score": found.gather(1, batch.target.T).mean().item()})
print(json.dumps(results))
