"""Operators' own sites, which launch our games for their players and move their money."""
