"""Runs the tasks of Django's Tasks API, which django-tasks-db keeps as rows."""
