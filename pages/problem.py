"""/problem: any textbook's exercise, typed in and worked out."""

from ui.problem import view

view.show()
