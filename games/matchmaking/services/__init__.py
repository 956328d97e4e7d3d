"""The queue lives in the database, and moves on when it is changed, and every 2 s."""
