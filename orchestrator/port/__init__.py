"""Writing and proving the patch that makes a target work in another cell."""
