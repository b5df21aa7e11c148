"""The routes under `/api/v1`. Money is in minor units."""
