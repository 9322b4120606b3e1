import subprocess
import sys


def test_the_engine_and_the_worker_import_nothing_heavy():
    code = "import sys, mergelab.cli, mergelab.recipes; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "tokenizer.training" in loaded
    assert {"streamlit", "altair", "pandas", "wordfreq", "tokenizers", "huggingface_hub"}.isdisjoint(loaded)
