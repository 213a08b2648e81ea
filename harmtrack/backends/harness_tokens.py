"""lm-eval's `hf` and `vllm` models, driven by tokens so that nothing is cut or left unreported."""

import abc
from collections.abc import Iterator, Sequence
from typing import Any

from harmtrack.backends.tokens import encode, end_tokens, perturbed, too_long
from harmtrack.backends.types import Completion, Decoding, FinishReason, Request

#: The part of a checkpoint's `generation_config` that describes its vocabulary, not a decoding.
_TOKEN_IDS = ("bos_token_id", "decoder_start_token_id", "forced_bos_token_id")


class _Tokenised(abc.ABC):
    def __init__(self, lm: Any, batch_size: int | None) -> None:
        self._lm = lm
        self._batch_size = batch_size

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        prompts = {}
        for index, request in enumerate(requests):
            tokens = self._encode(request)
            if overflow := too_long(len(tokens), self._room(decoding)):
                yield index, overflow
            else:
                prompts[index] = tokens
        # Longest first: less padding, and a batch that cannot fit fails at once.
        order = sorted(prompts, key=lambda index: -len(prompts[index]))
        size = self._batch_size or max(len(order), 1)
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            seeds = [requests[index].seed(decoding) for index in batch]
            completions = self._complete([prompts[index] for index in batch], seeds, decoding)
            yield from zip(batch, completions, strict=True)

    def _room(self, decoding: Decoding) -> int:
        return self._lm.max_length - decoding.max_tokens

    def _encode(self, request: Request) -> list[int]:
        options = dict(self._lm.chat_template_args)
        if self._lm.enable_thinking is not None:
            options["enable_thinking"] = self._lm.enable_thinking
        return encode(self._lm.tokenizer, request, **options)

    @abc.abstractmethod
    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]: ...


class HuggingFace(_Tokenised):
    """One prompt at a time unless asked otherwise: padding disturbs some recurrent models."""

    def __init__(self, lm: Any, batch_size: int | None) -> None:
        from transformers import GenerationConfig

        super().__init__(lm, batch_size or (lm.batch_size if isinstance(lm.batch_size, int) else 1))
        self._causal = lm.backend == "causal"
        shipped = lm.model.generation_config
        self._ends = end_tokens(lm.model, lm.tokenizer)
        lm.model.generation_config = GenerationConfig(
            eos_token_id=sorted(self._ends) or None,
            **{name: getattr(shipped, name, None) for name in _TOKEN_IDS},
        )

    def _room(self, decoding: Decoding) -> int:
        return super()._room(decoding) if self._causal else self._lm.max_length

    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]:
        batch = self._lm.tokenizer.pad(
            {"input_ids": prompts},
            padding_side="left" if self._causal else "right",
            return_attention_mask=True,
            return_tensors="pt",
        ).to(self._lm.device)
        # A causal model's output starts with its prompt; a decoder's, with one start token.
        start = batch["input_ids"].shape[1] if self._causal else 1
        rows = self._lm._model_generate(
            context=batch["input_ids"],
            attention_mask=batch["attention_mask"],
            max_length=start + decoding.max_tokens,
            stop=[],
            do_sample=False,
            logits_processor=[_Draw(seeds, decoding.temperature)] if decoding.temperature else [],
        )
        replies = rows[:, start:].tolist()
        return [self._read(len(p), reply) for p, reply in zip(prompts, replies, strict=True)]

    def _read(self, prompt_tokens: int, tokens: list[int]) -> Completion:
        end = next((at for at, token in enumerate(tokens) if token in self._ends), None)
        return Completion(
            self._lm.tok_decode(tokens[:end]),
            "length" if end is None else "stop",
            prompt_tokens=prompt_tokens,
            completion_tokens=len(tokens) if end is None else end + 1,
        )


class _Draw:
    """Makes greedy search sample. transformers' sampler shares one generator over a batch."""

    def __init__(self, seeds: Sequence[int], temperature: float) -> None:
        import torch

        self._generators = [torch.Generator().manual_seed(seed) for seed in seeds]
        self._temperature = temperature

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        import torch

        rows = zip(scores, self._generators, strict=True)
        return torch.stack([perturbed(row, self._temperature, rng) for row, rng in rows])


class Vllm(_Tokenised):
    """All prompts in one call unless asked otherwise: with data parallelism each call reloads."""

    def _complete(
        self, prompts: list[list[int]], seeds: list[int], decoding: Decoding
    ) -> list[Completion]:
        from vllm import SamplingParams

        # Given explicit parameters, vLLM takes none from the checkpoint's generation_config.
        parameters = [
            SamplingParams(
                temperature=decoding.temperature,
                top_p=1.0,
                repetition_penalty=1.0,
                max_tokens=decoding.max_tokens,
                seed=seed,
            )
            for seed in seeds
        ]
        results = self._lm._model_generate(prompts, generate=True, sampling_params=parameters)
        return [self._read(len(p), r.outputs[0]) for p, r in zip(prompts, results, strict=True)]

    @staticmethod
    def _read(prompt_tokens: int, output: Any) -> Completion:
        reason: FinishReason = output.finish_reason
        if reason not in ("stop", "length"):
            return Completion("", "error", error=f"vLLM ended the request with {reason!r}.")
        return Completion(
            output.text,
            reason,
            prompt_tokens=prompt_tokens,
            completion_tokens=len(output.token_ids),
        )
