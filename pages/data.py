"""/data: all of it, on your own file."""

from ui.own import page

page.show()
