import asyncio
import json
import os
import random
import sys
from contextlib import suppress

from websockets import ConnectionClosed, connect


def answer(state):
    """The message to send, or None to wait. Your ideas go here."""
    moves = [move for move in state["legal"] if move["do"] not in ("tap", "tap_rival", "call")]
    if state["waiting"]:
        return {"match": state["match"], "seen": state["number"], "move": random.choice(moves)}
    return None


async def listen(path, rooms):
    url = f"{sys.argv[1].rstrip('/').replace('http', 'ws', 1)}/api/v1/{path}"
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}"}
    async for socket in connect(url, additional_headers=headers):  # It reconnects by itself.
        print("Connected to", path)
        with suppress(ConnectionClosed):
            async for text in socket:
                message = json.loads(text)
                if message["type"] == "refused":
                    print("Refused:", message["error"])
                elif message["type"] == "invited":
                    room = f"rooms/{message['code']}/socket"
                    if room not in rooms or rooms[room].done():
                        rooms[room] = asyncio.create_task(listen(room, rooms))
                elif message["type"] == "state" and (reply := answer(message)):
                    await socket.send(json.dumps(reply))
        if (socket.close_code or 0) >= 4400:  # Trying again wouldn't help.
            return
        await asyncio.sleep(1)


asyncio.run(listen(f"invitations?ladder={os.environ.get('LADDER', '')}", rooms={}))
