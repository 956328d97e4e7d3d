"""Passkeys, authenticator apps and recovery codes, on allauth. docs/sign-in.md has the rules."""
