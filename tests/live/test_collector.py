import gc
import sys
import weakref

from config.runtime.server import collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_old_garbage_is_collected_once_memory_has_grown():
    cycle = Cycle()
    gc.collect()
    watched, blocks = weakref.ref(cycle), sys.getallocatedblocks()
    del cycle
    gc.disable()
    try:
        assert collector.collect(blocks) <= blocks
        assert watched() is not None
        collector.collect(int(blocks / collector.GROWTH**2))
        assert watched() is None
    finally:
        gc.enable()
