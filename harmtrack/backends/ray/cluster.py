"""A back end spread over a Ray cluster. Workers only generate: the driver does all the writing."""

import logging
import math
import socket
import sys
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass, replace
from functools import cached_property
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from harmtrack import backends
from harmtrack.backends import credentials, hub
from harmtrack.backends.api.dispatch import DEFAULT_CONCURRENCY, abandon
from harmtrack.backends.types import Backend, Completion, Decoding, ModelSpec, Pin, Request
from harmtrack.environment import entry_point
from harmtrack.errors import HarmtrackError, import_extra

logger = logging.getLogger(__name__)

_RESTARTS = 3
#: Requests given to a worker at once: enough to fill its batches, few enough to share out evenly.
_CHUNK = 256
_PATIENCE_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Resources:
    """Each worker's CPUs and GPUs, and the number of workers. None means: choose automatically."""

    cpus: float | None = None
    gpus: float | None = None
    workers: int | None = None


def loader(address: str, resources: Resources | None = None) -> backends.Load:
    """A function that loads a model onto the cluster, and frees it when the back end is dropped."""
    host, _, port = address.rpartition(":")
    if address != "auto" and (not host or "/" in host or not port.isdecimal()):
        raise HarmtrackError(
            "--ray takes the HOST:PORT that `ray start --head` prints, or `auto`. "
            "Run harmtrack on a node of the cluster: Ray Client (ray://) cannot stream responses."
        )
    ray = import_extra("ray", "ray")

    def load(spec: ModelSpec, pin: Pin) -> Backend:
        if int(spec.model_args.get("data_parallel_size", 1)) > 1:
            raise HarmtrackError("On Ray, set `ray: {workers: N}` in place of data_parallel_size.")
        with ExitStack() as held:
            if not ray.is_initialized():
                # Ray prints the cluster's messages on stdout, which is reserved for the result.
                held.enter_context(redirect_stdout(sys.stderr))
                _connect(ray, address)
                held.callback(ray.shutdown)
            nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
            cluster = _Cluster(ray, spec, pin, _fit(resources or Resources(), spec, pin, nodes))
            held.callback(_kill, ray, cluster.workers)
            weakref.finalize(cluster, held.pop_all().close)
        return cluster

    return load


def _connect(ray: Any, address: str) -> None:
    advice = "Check it with `ray status`."
    try:
        if address != "auto":  # Try the port first, since Ray would retry for many minutes.
            host, _, port = address.rpartition(":")
            if host in ("localhost", "127.0.0.1"):  # Ray dials this machine's own address instead.
                host = ray.util.get_node_ip_address()
                advice += " If it is on loopback alone, set RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0."
            socket.create_connection((host.strip("[]"), int(port)), timeout=5).close()
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, OverflowError, RuntimeError) as error:
        raise HarmtrackError(
            f"Cannot join the Ray cluster at {address}: {error}\n{advice}"
        ) from error


@dataclass(frozen=True)
class _Placement:
    cpus: float
    gpus: float
    workers: int


def _fit(
    asked: Resources, spec: ModelSpec, pin: Pin, nodes: Sequence[dict[str, float]]
) -> _Placement:
    cpus, gpus = asked.cpus, asked.gpus
    if gpus is None:
        on_cpu = spec.device == "cpu" or spec.max_memory is not None
        usable = not pin.endpoint and not on_cpu and any("GPU" in n for n in nodes)
        gpus = float(spec.model_args.get("tensor_parallel_size", 1)) if usable else 0
    if cpus is None:
        # A model on CPUs takes a whole node, so that no node has to hold two copies.
        smallest = min((node["CPU"] for node in nodes if node.get("CPU")), default=1)
        cpus = 1 if gpus or pin.endpoint else smallest
    needs = {kind: amount for kind, amount in {"CPU": cpus, "GPU": gpus}.items() if amount}
    room = sum(int(min(node.get(kind, 0) / needs[kind] for kind in needs)) for node in nodes)
    if not room:
        raise HarmtrackError(
            f"No node of the Ray cluster has {cpus:g} CPUs and {gpus:g} GPUs for {spec.model}. "
            "Add one, or ask for less under the model's `ray:` key."
        )
    workers = asked.workers or room
    if pin.endpoint:
        workers = min(workers, spec.concurrency or DEFAULT_CONCURRENCY)
    return _Placement(cpus, gpus, workers)


class _Worker:
    @entry_point
    def __init__(self, spec: ModelSpec, pin: Pin) -> None:
        self._spec, self._pin = spec, pin

    @cached_property
    def _backend(self) -> Backend:
        if _machine_dependent(backends.pin(self._spec)) != _machine_dependent(self._pin):
            raise HarmtrackError(
                f"A Ray worker sees another {self._spec.model} than this machine does. "
                "Give every node the same files and the same base URL."
            )
        return backends.load(self._spec, self._pin)

    def ready(self) -> list[str]:
        """Load the model if it is not loaded yet, and return the warnings that loading logged."""
        notices = BufferingHandler(capacity=1000)
        logging.getLogger("harmtrack").addHandler(notices)
        try:
            _ = self._backend
        finally:
            logging.getLogger("harmtrack").removeHandler(notices)
        return [record.getMessage() for record in notices.buffer]

    def generate(
        self, requests: dict[int, Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        indices = list(requests)
        for position, completion in self._backend.generate(list(requests.values()), decoding):
            yield indices[position], completion


class _Cluster:
    def __init__(self, ray: Any, spec: ModelSpec, pin: Pin, placement: _Placement) -> None:
        self._ray, self._spec = ray, spec
        actor = ray.remote(
            num_cpus=placement.cpus, num_gpus=placement.gpus, max_restarts=_RESTARTS
        )(_Worker)
        portable = _portable(spec, pin, placement.workers)
        self.workers = [actor.remote(portable, pin) for _ in range(placement.workers)]

    def generate(
        self, requests: Sequence[Request], decoding: Decoding
    ) -> Iterator[tuple[int, Completion]]:
        pending = set(range(len(requests)))
        reason, failures = "Every Ray worker kept dying; they may be short of memory.", 0
        try:
            for index, completion in _Round(self._ray, self.workers, requests, decoding):
                pending.remove(index)
                yield index, completion
                failures = failures + 1 if completion.finish_reason == "error" else 0
                if failures >= _CHUNK:
                    reason = completion.error or reason
                    break
            yield from abandon(pending, reason)
        except self._ray.exceptions.RayTaskError as error:
            cause = error.cause
            kind = "" if isinstance(cause, HarmtrackError) else f"{type(cause).__name__}: "
            raise HarmtrackError(credentials.scrub(f"{kind}{cause}", self._spec)) from None


class _Round:
    """The requests of one call to `generate`, handed out in chunks to the workers that are ready.

    Ray restarts a dead worker, but its own retry would repeat the whole chunk, and wait for ever if
    the node is gone. So we queue the worker's unanswered requests again ourselves.
    """

    def __init__(
        self, ray: Any, workers: Sequence[Any], requests: Sequence[Request], decoding: Decoding
    ) -> None:
        self._ray, self._decoding = ray, decoding
        self._left = len(requests)
        count = min(max(len(workers), math.ceil(self._left / _CHUNK)), self._left)
        self._queue = deque(
            {index: requests[index] for index in range(first, self._left, count)}
            for first in range(count)
        )
        self._idle: list[Any] = []
        self._loading = {self._wake(worker): worker for worker in workers}
        self._streams: dict[Any, tuple[Any, dict[int, Request]]] = {}

    def __iter__(self) -> Iterator[tuple[int, Completion]]:
        try:
            while self._left:
                self._assign()
                if not (waiting := [*self._loading, *self._streams]):
                    return
                done, _ = self._ray.wait(waiting, timeout=_PATIENCE_SECONDS)
                if not done and not self._streams:
                    logger.info("Waiting for Ray to place a worker and load the model.")
                for handle in done:
                    if handle in self._loading:
                        self._loaded(handle)
                    else:
                        yield from self._receive(handle)
        finally:
            if self._left:
                for stream in self._streams:
                    self._ray.cancel(stream)

    def _wake(self, worker: Any) -> Any:
        return worker.ready.options(max_task_retries=-1).remote()

    def _assign(self) -> None:
        while self._queue and self._idle:
            worker, chunk = self._idle.pop(), self._queue.popleft()
            self._streams[worker.generate.remote(chunk, self._decoding)] = worker, chunk

    def _loaded(self, handle: Any) -> None:
        worker = self._loading.pop(handle)
        try:
            for notice in self._ray.get(handle):
                logger.warning("%s", notice)
            self._idle.append(worker)
        except self._lost():
            logger.warning("A Ray worker has died too often, and is left out.")

    def _receive(self, stream: Any) -> Iterator[tuple[int, Completion]]:
        worker, chunk = self._streams[stream]
        try:
            index, completion = self._ray.get(next(stream))
        except StopIteration:
            del self._streams[stream]
            self._idle.append(worker)
        except self._lost():
            logger.warning("A Ray worker died. Its %d requests are handed out again.", len(chunk))
            del self._streams[stream]
            self._queue.extend([chunk] if chunk else [])
            self._loading[self._wake(worker)] = worker
        else:
            del chunk[index]
            self._left -= 1
            yield index, completion

    def _lost(self) -> tuple[type[Exception], ...]:
        errors = self._ray.exceptions
        return errors.RayActorError, errors.ObjectLostError, errors.OutOfMemoryError


def _machine_dependent(pin: Pin) -> object:
    """The part of a model's identity that may differ by machine. For a checkpoint, all of it."""
    is_checkpoint = pin.chat_template is not None
    return pin if is_checkpoint else (pin.revision, pin.endpoint)


def _portable(spec: ModelSpec, pin: Pin, workers: int) -> ModelSpec:
    """A worker's spec, with absolute paths, an exact revision, or a share of --concurrency."""
    if pin.endpoint:  # The workers share --concurrency, which protects the server.
        return replace(spec, concurrency=(spec.concurrency or DEFAULT_CONCURRENCY) // workers)
    parts = hub.parts(spec.model_args).items()
    folders = {name: str(Path(source).resolve()) for name, source in parts if Path(source).is_dir()}
    spec = replace(spec, model_args={**spec.model_args, **folders})
    if Path(spec.model).is_dir():
        return replace(spec, model=str(Path(spec.model).resolve()))
    return replace(spec, revision=pin.revision or spec.revision)


def _kill(ray: Any, workers: Sequence[Any]) -> None:
    if ray.is_initialized():
        for worker in workers:
            ray.kill(worker)
