"""From a table to examples.

`dataset` goes through `guess`, `targets`, `copies`, `split`, `features` and `leaks`, and notes what it did in a
`recipe`, by which `new_rows` are prepared later.
"""
