import asyncio
import json
import os
import random
import sys
from contextlib import suppress

from websockets import ConnectionClosed, connect
from websockets.asyncio.client import process_exception


def answer(state):
    """The message to send, or None to wait. Your ideas go here."""
    moves = [move for move in state["legal"] if move["do"] not in ("tap", "tap_rival", "call")]
    if state["waiting"]:
        return {"match": state["match"], "seen": state["number"], "move": random.choice(moves)}
    return None


async def hear(socket, rooms):
    over = False
    async for text in socket:
        message = json.loads(text)
        if message["type"] == "refused" and not over:  # A room may close when its match is over.
            print("Refused:", message["error"])
        elif message["type"] == "invited":
            print("Invited to", message["code"])
            room = f"rooms/{message['code']}/socket"
            if room not in rooms or rooms[room].done():
                rooms[room] = asyncio.create_task(listen(room, rooms))
        elif message["type"] == "state":
            if message["over"] and not over:
                print("Match over. Totals by seat:", message["totals"])
            over = message["over"]
            if reply := answer(message):
                await socket.send(json.dumps(reply))


def report(error):
    print("Can't connect:", error)
    return process_exception(error)  # It tries again if the fault may pass.


async def listen(path, rooms):
    """Reconnects until the site says that it wouldn't help, and then returns the reason."""
    url = f"{sys.argv[1].rstrip('/').replace('http', 'ws', 1)}/api/v1/{path}"
    headers = {"Authorization": f"Bearer {os.environ.get('TOKEN', '')}"}
    async for socket in connect(url, additional_headers=headers, process_exception=report):
        if path.startswith("invitations"):
            with suppress(ConnectionClosed):
                await (await socket.ping())  # A socket that is refused closes without answering.
                print("Connected, and waiting for invitations.")
        with suppress(ConnectionClosed):
            await hear(socket, rooms)
        if (socket.close_code or 0) >= 4400:
            break
        await asyncio.sleep(1)
    return f"Stopped, as the site closed the socket with code {socket.close_code}."


sys.exit(asyncio.run(listen(f"invitations?ladder={os.environ.get('LADDER', '')}", rooms={})))
