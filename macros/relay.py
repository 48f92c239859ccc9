"""An MQTT relay over WebSocket, on this machine alone, for trying live play and for the tests.

python macros/relay.py [PORT]
"""

import asyncio
import contextlib
import logging
import sys

from amqtt.broker import Broker


async def relay(port: int) -> None:
    listener = {"type": "ws", "bind": f"127.0.0.1:{port}"}
    anyone = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
    await Broker({"listeners": {"default": listener}, "plugins": anyone}).start()
    print(f"A relay for live play is at ws://127.0.0.1:{port}/", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    # It would report each phone that drops out as an error.
    logging.disable(logging.ERROR)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(relay(int(sys.argv[1]) if sys.argv[1:] else 8001))
