"""Reads utterances as JSON, and prints the seconds that a network of RoBERTa-large's shape takes over them.

It runs in an environment of its own. The weights are random, which does not change the time. Utterances are
cut at 512 tokens, and batched by length so that there is almost no padding.
"""

import json
import os
import sys
import time

import torch
from transformers import AutoTokenizer, RobertaConfig, RobertaForSequenceClassification

LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
MOST_TOKENS = 512  # of an utterance, and of a batch

torch.set_num_threads(len(os.sched_getaffinity(0)))
tokenizer = AutoTokenizer.from_pretrained("FacebookAI/roberta-base")  # the large model has the same one
shape = RobertaConfig(**LARGE, max_position_embeddings=MOST_TOKENS + 2, num_labels=3)
network = RobertaForSequenceClassification(shape).eval()

wall, cpu = time.perf_counter(), time.process_time()
waiting = sorted(tokenizer(json.load(sys.stdin), truncation=True).input_ids, key=len, reverse=True)
with torch.inference_mode():
    while waiting:
        size = MOST_TOKENS // len(waiting[0])
        network(**tokenizer.pad({"input_ids": waiting[:size]}, return_tensors="pt"))
        del waiting[:size]
print(json.dumps({"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}))
