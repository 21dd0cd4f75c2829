import subprocess
import sys


def test_numba_is_loaded_only_for_a_search_and_celery_never():
    script = (
        "import sys, roundhouse_operations.rules.local_search; print({'numba', 'celery'} & set(sys.modules))"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert loaded.stdout == "set()\n"
