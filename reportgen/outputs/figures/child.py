"""The worker's process: reads pickled (spec, path) pairs, and answers each.

An answer is the characters that no font had, or else an OSError or a message on what went wrong.
"""

import pickle
import sys

from reportgen.messages import Message
from reportgen.outputs.figures.draw import draw, warm_up


def serve(lang: str) -> None:
    """Draws until the parent closes the pipe."""
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print would corrupt the replies
    warm_up(lang)
    while True:
        try:
            spec, path = pickle.load(jobs)
        except EOFError:
            return
        reply: str | OSError | Message
        try:
            reply = draw(spec, path, lang)
        except OSError as error:
            reply = error
        except Exception as error:
            reply = Message("figures.not_drawn", name=path.name, error=repr(error))
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1])
