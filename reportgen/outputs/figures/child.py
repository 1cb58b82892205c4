"""A drawing process: reads pickled (spec, path) pairs, and answers each.

An answer is the characters that no font had, or else an OSError or a message on what went wrong.
Before the pairs comes the language. That is the word to load matplotlib, and is answered too.
"""

import gc
import pickle
import sys

from reportgen.messages import Message


def serve() -> None:
    """Draws until the parent closes the pipe."""
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print would corrupt the replies
    gc.set_threshold(100_000)  # matplotlib makes very many objects, and few are garbage
    lang = pickle.load(jobs)
    from reportgen.outputs.figures.draw import draw, warm_up

    warm_up(lang)
    reply: str | OSError | Message = ""
    while True:
        pickle.dump(reply, replies)
        replies.flush()
        gc.collect(0)  # a figure's canvas is large, and only the collector frees it
        try:
            spec, path = pickle.load(jobs)
        except EOFError:
            return
        try:
            reply = draw(spec, path, lang)
        except OSError as error:
            reply = error
        except Exception as error:
            reply = Message("figures.not_drawn", name=path.name, error=repr(error))


if __name__ == "__main__":
    serve()
