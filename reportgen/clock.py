"""The one source of the time that outputs record."""

import os
from datetime import UTC, datetime

from reportgen.errors import Refusal
from reportgen.messages import Message


def fixed_time() -> datetime | None:
    """The time in SOURCE_DATE_EPOCH, which asks for the same bytes on every run."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return None
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise Refusal(Message("options.epoch", value=epoch)) from None


def now() -> datetime:
    return fixed_time() or datetime.now().astimezone()
