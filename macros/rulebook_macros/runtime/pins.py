"""The releases of Pyodide and the libraries that sites are built with. Browser tests hold the two lists true."""

from .download import Package

PYODIDE = Package(
    "pyodide",
    "314.0.8",
    {
        "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
        "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
        "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
        "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
        "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    },
)
IDB = Package(
    "idb",
    "8.0.4",
    {
        "build/index.js": "e01b45d2e088a7197e8b41ba9b51a0876969da67cc08e6efbc3d5d7ab6ac836c",
        "LICENSE": "873a2f333fda393ec3464f4579209b019d98e97c3bf498b10e85f630162fd708",
    },
)
MQTT = Package(
    "mqtt",
    "5.17.0",
    {
        "dist/mqtt.esm.js": "b37510f73e27881af8a8a6ff011b83423caf3bf2438e9daadc2122660dccfa4d",
        "LICENSE.md": "81b51ef8ac2a8ac8f111ed34ab1a32d63e7f4f7de586bd65f5510fb1ba3a89eb",
    },
)
UQR = Package(
    "uqr",
    "0.1.3",
    {
        "dist/index.mjs": "7f0e61c2f13bb3724edee7bfb876e13c54ac9ee4fcfa283c9fa93cfb1241c325",
        "LICENSE": "b39d50e24727f341a0ebdb2ab040c57efaf4076a8ad5b1d0c8c45beb975b4571",
    },
)
XZ = Package(
    "xz-decompress",
    "0.2.3",
    # Its licences stand at the head of the script.
    {"dist/package/xz-decompress.js": "3e1c069c559e5c08e2c6a237ecb93687151725e517d36847c3d10b2b8975a93c"},
)
# Each is a script and any licence, by the script's place among our own.
LIBRARIES = {"storage/idb": IDB, "players/qr": UQR, "live/mqtt": MQTT, "python/xz": XZ}
PYTHON = (3, 14)
BYTECODE_MAGIC = b"+\x0e\r\n"

# What Pyodide and the rules core import. A name that ends in a slash is a whole folder.
START_UP = """
    __future__ _colorize _opcode_metadata _py_warnings _pyodide/ _ssl _weakrefset annotationlib ast asyncio/ base64
    bisect bz2 codeop collections/ compression/__init__ compression/_common/ compression/zstd/ concurrent/__init__
    concurrent/futures/__init__ concurrent/futures/_base contextlib contextvars copy copyreg csv dataclasses difflib dis
    encodings/__init__ encodings/aliases encodings/utf_8 encodings/utf_8_sig enum fnmatch fractions functools glob heapq
    importlib/__init__ importlib/_abc importlib/abc inspect ipaddress json/ keyword linecache locale logging/__init__
    lzma numbers opcode operator pathlib/ pyodide/__init__ pyodide/_package_loader pyodide/_state pyodide/code
    pyodide/common pyodide/ffi/__init__ pyodide/webloop random re/ reprlib selectors shutil signal socket ssl
    string/__init__ struct subprocess tempfile textwrap threading token tokenize traceback types typing urllib/__init__
    urllib/parse warnings weakref zipfile/
""".split()  # noqa: SIM905
NOT_AT_START_UP = ("/__main__.py", "/tool.py", "/tools.py", "/windows_events.py", "/windows_utils.py")

# Standard modules that a build machine may have: some left out of Pyodide, some gone from Python by 3.14.
MISSING = """
    aifc antigravity asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils ensurepip grp idlelib imghdr
    imp lib2to3 mailcap msilib msvcrt nis nntplib nt ossaudiodev pipes pwd pydoc_data readline resource smtpd sndhdr
    spwd sunau syslog telnetlib tkinter turtle turtledemo uu venv winreg winsound xdrlib
""".split()  # noqa: SIM905
