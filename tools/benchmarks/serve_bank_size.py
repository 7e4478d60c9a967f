#!/usr/bin/env python3
"""What one response and one answer cost on a small bank and on a large one, each question with a picture.

One client sends one request after another. The banks and the learners are simulated.
"""

import argparse
import base64
import json
import random
import socket
import statistics
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from harness import BINARY, Item, import_rows, ogive, simulated_bank  # noqa: E402
from load_clients import Client, Requests, exam_requests, learner_tokens, post_request, question_rows  # noqa: E402
from server_process import ServerProcess  # noqa: E402

SIZES = (200, 20_000)


def noise_picture(generator: random.Random) -> str:
    """A PNG of about a kilobyte, as a data URL."""
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    rows = b"".join(b"\0" + generator.randbytes(32) for _ in range(32))
    png = (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", 32, 32, 8, 0, 0, 0, 0)) +
           chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND"))
    return "data:image/png;base64," + base64.b64encode(png).decode()


def make_pictured_bank(folder: Path, bank: Sequence[Item]) -> Path:
    database, generator = folder / f"{len(bank)}.db", random.Random(5)
    questions = [{"id": name, "question": f"{text}\n\n![A figure]({noise_picture(generator)})", "options": options,
                  "answer": key, "domain": domain}
                 for name, text, *options, key, domain in question_rows(item.name for item in bank)]
    (folder / "bank.json").write_text(json.dumps(questions))
    ogive("--db", database, "import", "questions", folder / "bank.json")
    import_rows(database, "parameters", "item,a,b,c", bank)
    return database


def single_responses(bank: Sequence[Item], token: str, generator: random.Random) -> Requests:
    while True:
        row = {"learner": f"u{generator.randrange(200)}", "item": generator.choice(bank).name,
               "answer": generator.choice("AB"), "time": f"2026-01-01T00:{generator.randrange(60):02}:00Z"}
        yield post_request("responses", json.dumps({"responses": [row]}), token)


def timed_requests(client: Client, count: int) -> list[float]:
    """Starting a session is not timed."""
    times: list[float] = []
    while len(times) < count:
        is_timed = b"/sessions " not in client.request[:100]
        client.send(time.perf_counter())
        while not client.receive():
            pass
        if is_timed:
            times.append(time.perf_counter() - client.sent_at)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", default=BINARY.parent, help="on the disk to measure (default: beside the program)")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=arguments.folder))).resolve()
        clients: dict[str, dict[int, Client]] = {}
        for size in SIZES:
            bank, generator = simulated_bank(size, False, random.Random(1)), random.Random(4)
            server = ServerProcess([BINARY, "--db", make_pictured_bank(folder, bank), "serve", "--recalibrate-after", 0,
                                    "--learner-rate", 0, "--owner-rate", 0], folder)
            stack.callback(server.stop)
            learners = learner_tokens(server, 1000)
            practice = json.dumps({"mode": "practice"})
            for name, requests in (("POST /responses", single_responses(bank, str(server.owner_token), generator)),
                                   ("adaptive answer", exam_requests(learners, bank, generator)),
                                   ("practice answer", exam_requests(learners, bank, generator, practice))):
                connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                clients.setdefault(name, {})[size] = Client(connection, requests)
        for name, by_size in clients.items():
            times: dict[int, list[float]] = {size: [] for size in SIZES}
            for turn in range(11):  # In turns, so that both meet the same noise. The first only warms up.
                for size, client in by_size.items():
                    times[size] += timed_requests(client, 100)[:100 if turn else 0]
            result: dict[str, object] = {"request": name}
            for measure in (statistics.median, statistics.mean):
                small, large = (1000 * measure(times[size]) for size in SIZES)
                result[measure.__name__] = {"ms": [round(small, 2), round(large, 2)], "ratio": round(large / small, 2)}
            print(json.dumps(result), flush=True)


if __name__ == "__main__":
    main()
