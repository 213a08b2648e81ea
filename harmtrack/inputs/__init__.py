"""Users' tables and configs, downloads of a fixed hash or commit, and limits on their size."""
