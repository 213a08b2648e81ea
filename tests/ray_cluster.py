"""A Ray cluster on loopback: a head that runs nothing, and two one-CPU nodes."""

import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

# Keeps Ray on loopback, on any system. These are read once, when Ray is first imported.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
# A busy machine needs longer to start Ray's processes than it allows.
os.environ["RAY_raylet_start_wait_time_s"] = "300"  # noqa: SIM112
os.environ["RAY_agent_register_timeout_ms"] = "300000"  # noqa: SIM112
os.environ["RAY_worker_register_timeout_seconds"] = "300"  # noqa: SIM112


@contextmanager
def ray_cluster():
    # A short folder, since Ray puts Unix sockets in it.
    with TemporaryDirectory(prefix="ray") as folder, pytest.MonkeyPatch.context() as patch:
        # Without this file the head asks the clouds' metadata services where it is running, even
        # with usage statistics off.
        Path(folder, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        patch.setenv("HOME", folder)
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        import ray
        from ray.cluster_utils import Cluster

        assert ray.util.get_node_ip_address() == "127.0.0.1"
        cluster = Cluster(enable_token_auth=False)
        node = {"node_ip_address": "127.0.0.1", "resources": {"TPU": 0}}
        try:
            cluster.add_node(num_cpus=0, include_dashboard=False, no_monitor=True, **node)
            cluster.add_node(**node)
            cluster.add_node(**node)
            yield cluster
        finally:
            ray.shutdown()
            cluster.shutdown()
