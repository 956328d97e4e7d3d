import asyncio

import pytest

from config.runtime.server.inbox import Inbox


def test_messages_are_read_in_order_whether_or_not_the_reader_came_first():
    async def read_three():
        inbox = Inbox()
        waiting = asyncio.create_task(inbox.get())
        await asyncio.sleep(0)
        for number in range(3):
            inbox.put_nowait({"number": number})
        return [await waiting, await inbox.get(), await inbox.get()]

    assert asyncio.run(read_three()) == [{"number": number} for number in range(3)]


@pytest.mark.parametrize("arrives_first", [True, False])
def test_a_read_that_is_cancelled_loses_no_message(arrives_first):
    async def cancel_and_read():
        inbox = Inbox()
        waiting = asyncio.create_task(inbox.get())
        await asyncio.sleep(0)
        steps = [lambda: inbox.put_nowait({"type": "kept"}), waiting.cancel]
        for step in steps if arrives_first else reversed(steps):
            step()
        await asyncio.wait([waiting])
        return waiting.cancelled(), await asyncio.wait_for(inbox.get(), 10)

    assert asyncio.run(cancel_and_read()) == (True, {"type": "kept"})
