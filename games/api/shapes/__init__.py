"""The JSON of the API, as types. No Django here.

They are apart from the rules' own views, so that those can change while these only gain keys.
Docstrings go into the schema.
"""
