"""What the pool's processes run. The server never imports these, and so never loads numba."""
