"""The language that the user reads."""

import locale
import os
import re
import sys

LANGUAGES = ("zh-CN", "zh-TW", "en")


def display_language() -> str:
    """REPORTGEN_LANG, or else the system's display language; English unless that is Chinese."""
    name = os.environ.get("REPORTGEN_LANG") or _system_language()
    parts = set(re.split(r"[-_.@]", name.strip().lower()))
    if "zh" not in parts:
        return "en"
    if "hans" not in parts and parts & {"hant", "cht", "tw", "hk", "mo"}:
        return "zh-TW"
    return "zh-CN"


def _system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable].split(":")[0]
    return ""
