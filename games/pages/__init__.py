"""The home page, the rules, and pages for machines."""
