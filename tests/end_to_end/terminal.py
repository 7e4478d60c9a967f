"""Runs a program on a pseudo-terminal, as a person at a keyboard would."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios


class Terminal:
    """Standard input and the `streams` named are the terminal; any other stream is a pipe of `process`."""

    def __init__(self, command, folder, environment, columns=80, streams=("stdout", "stderr")):
        self.keyboard, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", 500, columns, 0, 0))
        outputs = {name: device if name in streams else subprocess.PIPE for name in ("stdout", "stderr")}
        self.process = subprocess.Popen(command, cwd=folder, env=environment, stdin=device, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0), **outputs)
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()
        os.close(self.keyboard)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def read(self, until=None):
        """What is shown up to the text `until`, or up to the program's end."""
        shown = b""
        while until is None or until.encode() not in shown:
            assert select.select([self.keyboard], [], [], 120)[0], shown
            try:
                shown += os.read(self.keyboard, 65536)
            except OSError:  # The program has closed the terminal.
                assert until is None, shown
                break
        return shown.decode().replace("\r\n", "\n")
