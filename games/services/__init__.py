"""What people can do, as plain functions. Each raises `Refused` with a reason to show."""
