"""Thin function views over the services."""
