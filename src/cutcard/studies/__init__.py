"""Questions that take several kinds of maths to answer."""
