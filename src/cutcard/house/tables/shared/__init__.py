"""Tables that several players share. `docs/shared-tables.md` has their rules."""
