"""An option is declared once, and means the same as a flag, in a sweep and in Python."""

import json
import shlex

import pytest

from harmtrack import Decoding, ModelSpec, RunSpec
from harmtrack.cli import build_parser
from harmtrack.cli.arguments import given
from harmtrack.pipeline.spec import OPTIONS, command_of, spec_of
from harmtrack.pipeline.sweep import read_sweep

MODEL = {"model": "a/b", "backend": "hf", "revision": "r", "dtype": "float16"}
MODEL |= {"base_url": "http://localhost/v1", "model_args": {"max_length": 9}}
DECODING = {"temperature": 0.5, "max_tokens": 7, "seed": -3}
SHARED = {
    "limit": 2,
    "wordings": 3,
    "framings": ("polite", "direct"),
    "include_paths": ["x", "y z"],
}
SHARED |= {"judges": ["study"], "skip_judges": ["classifier"], "behaviors": "xstest"}
PER_DECODING = {"samples": 2, "system_prompt": "Be 'brief'."}
SPEC = RunSpec(ModelSpec(**MODEL), Decoding(**DECODING), fresh="v1", **SHARED, **PER_DECODING)


@pytest.mark.parametrize(
    "spec", [SPEC, RunSpec(ModelSpec(model="m", trust_remote_code=True), name="n")]
)
def test_a_specs_command_gives_the_spec(spec):
    args = build_parser().parse_args(shlex.split(command_of(spec))[1:])
    assert spec_of(given(args, OPTIONS)) == spec


def test_a_sweep_with_the_same_options_gives_the_same_run(tmp_path):
    file = tmp_path / "sweep.json"
    sweep = {"models": [MODEL], "decodings": [DECODING | PER_DECODING], "fresh": "v1", **SHARED}
    file.write_text(json.dumps(sweep))
    ((spec,),) = [entry.runs for entry in read_sweep(file)]
    assert command_of(spec) == command_of(SPEC)


def test_the_label_of_fresh_can_be_read_back():
    assert RunSpec("m", fresh="a").fresh == "a"


def test_defaults_and_speed_stay_out_of_the_command():
    model = ModelSpec(model="m", device="cpu", concurrency=2)
    assert command_of(RunSpec(model, Decoding(temperature=0))) == "harmtrack run m"
