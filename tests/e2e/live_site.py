import re
import signal

from tests.commands import start_manage_py


class LiveSite:
    """Runs `serve` on a free port. As a context manager, it stops the site with SIGINT.

    `process_options` are passed to `start_manage_py`. `banner` is the start-up output, and `url`
    is the local URL in it.
    """

    def __init__(self, data_directory, *serve_arguments, process_options=None, **environment):
        arguments = ("serve", "--port", "0", *serve_arguments)
        self.process = start_manage_py(
            data_directory, *arguments, environment=environment, **process_options or {}
        )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl-C" in line:
                break
        self.url = re.search(r"http://[\d.]+:\d+", self.banner)[0]

    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self.stop()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        # Every child inherits stdout, so this returns only once all of them have exited.
        self.process.communicate(timeout=30)
