"""Signing in through one OpenID Connect provider, if the host has set one."""
