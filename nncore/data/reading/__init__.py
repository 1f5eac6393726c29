"""From a file to a table.

`formats` finds the file's cells, `header` and `locating` find the table among them, and `numerals`, `columns` and
`values` give it types.
"""
