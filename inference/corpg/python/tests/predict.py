"""For the tests in TypeScript: what a model's folder predicts at each place of the outputs on standard input."""

import json
import sys
from pathlib import Path

import torch
from corpg.batch import Example, collate
from corpg.config import Config
from corpg.model import Corpg
from safetensors.torch import load_file

folder = Path(sys.argv[1])
model = Corpg(Config.read(folder)).eval()
model.load_state_dict(load_file(folder / "model.safetensors"))
results = []
for case in json.load(sys.stdin):
    batch = collate([Example(case["sentences"], [case["tokens"]], case["probabilities"])], model.config, [])
    with torch.no_grad():
        found = model(batch).log_probabilities(batch.source, torch.arange(model.config.vocab_size)[None, None])[0]
    # Decoding never writes the start token.
    found[:, model.config.decoder_start_token_id] = -torch.inf
    results.append({"likeliest": found.argmax(1).tolist(), "score": found.gather(1, batch.target.T).mean().item()})
print(json.dumps(results))
