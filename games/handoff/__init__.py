"""Continue on another device: one device signs another in, with no password."""
