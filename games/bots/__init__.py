"""Our bots as the site runs them, and how a program plays a seat."""
