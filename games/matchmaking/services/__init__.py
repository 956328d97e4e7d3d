"""The queue lives in the database. A join or an answer moves it on, and so does a look every 2 s.

On SQLite its lock keeps every table's moves waiting. So each step reads first, and locks only to
change one call.
"""
