"""The page of friends, and the presses that ask, invite and answer."""
