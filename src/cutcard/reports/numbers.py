"""Figures as text, each with its standard error where that shows."""


def percent(ratio: float, error: float = 0.0) -> str:
    return number(100 * ratio, 100 * error, decimals=4, unit="%")


def number(value: float, error: float = 0.0, decimals: int = 6, unit: str = "") -> str:
    shown = f"{value:z,.{decimals}f}{unit}"
    return f"{shown} ± {error:.{decimals}f}" if round(error, decimals) else shown
