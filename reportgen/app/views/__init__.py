"""What each screen shows, as plain values that become JSON."""

from typing import Any

View = dict[str, Any]
