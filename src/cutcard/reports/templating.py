"""Jinja as every page uses it: users' text is escaped, and a misspelt name is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def environment_of(package: str) -> Environment:
    """For the package's `templates`. Each caller gets its own, to add filters to."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
