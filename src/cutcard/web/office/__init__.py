"""The back office. A section is one module, with its `pages` and the same operations in `api`."""
