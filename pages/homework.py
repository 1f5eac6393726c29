"""/homework: a variant for each student, and the marking of their answers."""

from ui.homework import view

view.show()
