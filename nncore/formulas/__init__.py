"""A formula is a value, written once. A notation supplies its symbols, and a renderer writes it out.

`tree` has the kinds of formula, `symbols` the quantities of the lecture, and `rules` its formulas.
`html`, `latex`, `speech` and `text` render a formula, or a sentence that has formulas in it.
"""
