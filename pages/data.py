"""/data: all of it, on your own file."""

from ui.data import view

view.show()
