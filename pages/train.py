from ui import layout

with layout.header("train"):
    pass
