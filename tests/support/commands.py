from io import StringIO

from django.core.management import call_command


def output_of(*arguments, **options):
    """What a management command prints, run in this process."""
    call_command(*arguments, stdout=(output := StringIO()), **options)
    return output.getvalue()
