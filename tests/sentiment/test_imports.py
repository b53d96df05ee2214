import subprocess
import sys

from tests.commands import PROJECT_ROOT


def test_django_setup_does_not_import_numpy_or_scipy():
    """Every management command imports the models, and these would double its startup time."""
    script = (
        "import sys, django; django.setup(); import sentiment.models;"
        "print([name for name in ('numpy', 'scipy') if name in sys.modules])"
    )
    stdout = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT_ROOT, text=True)
    assert stdout.strip() == "[]"
