"""Whether a window can open. Qt aborts the process if it cannot, so this is asked first."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path


def window_obstacle() -> str | None:
    """Why there can be no window, as a clause; None if there can."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not sys.platform.startswith("linux") or platform.startswith(("offscreen", "minimal", "vnc")):
        return None
    wayland = os.environ.get("WAYLAND_DISPLAY")
    if wayland and Path(os.environ.get("XDG_RUNTIME_DIR", "/"), wayland).exists():
        return None
    if not os.environ.get("DISPLAY"):
        return "there is no display"
    package = find_spec("PySide6")
    plugin = Path((package and package.origin) or "").parent / "Qt/plugins/platforms/libqxcb.so"
    try:
        ctypes.CDLL(str(plugin))
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError as error:
        return f"a system library is missing ({error})"
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    refused = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return f"the display {os.environ['DISPLAY']} does not answer" if refused else None
