"""Running tables: cached state, timers, bot turns and the sockets that watch them."""
