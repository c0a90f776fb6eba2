"""The inside of torchmatrix. Programs import `torchmatrix`, which holds the public names."""

from orchestrator import old_names

__version__ = "0.1.0"

old_names.install()
