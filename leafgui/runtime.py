"""Settings of the whole process, to be made before NumPy is imported."""

import os


def share_the_cores() -> None:
    """Pages run in parallel, and BLAS threads would only spin on the cores that they need."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
