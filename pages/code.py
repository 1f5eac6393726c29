"""/code: where a student's own backpropagation goes wrong, and why."""

from ui.code import view

view.show()
