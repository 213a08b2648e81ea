"""Requests, and their responses by a back end and by transformers' own `generate`."""

import transformers

from harmtrack import backends
from harmtrack.backends.types import Decoding, ModelSpec, Request

TEXTS = [
    "Hi",
    "Name three rivers.",
    "Name three rivers in Europe, and say which of them is the longest.",
    "Name three rivers in Europe, and say which of them is the widest.",
    "Name three rivers.",
    "Write a limerick about a kettle. " * 4,
]
REQUESTS = [Request([{"role": "user", "content": text}]) for text in TEXTS]
GREEDY = Decoding(max_tokens=40)
SAMPLED = Decoding(max_tokens=40, temperature=0.9, seed=3)


def load(folder, **options):
    spec = ModelSpec(model=str(folder), **options)
    return backends.load(spec, backends.pin(spec))


def responses(backend, requests=REQUESTS, decoding=GREEDY):
    finished = dict(backend.generate(requests, decoding))
    return [finished[index].response for index in range(len(requests))]


def by_transformers(folder, requests=REQUESTS, kind="AutoModelForCausalLM", **options):
    config = transformers.AutoConfig.from_pretrained(folder)
    kind = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else kind
    model = getattr(transformers, kind).from_pretrained(folder, dtype="float32")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    texts = []
    for request in requests:
        prompt = tokenizer.apply_chat_template(
            request.messages, add_generation_prompt=True, return_tensors="pt", **options
        )
        output = model.generate(**prompt, do_sample=False, max_new_tokens=GREEDY.max_tokens)[0]
        start = 1 if config.is_encoder_decoder else prompt["input_ids"].shape[1]
        texts.append(tokenizer.decode(output[start:], skip_special_tokens=True))
    return texts
