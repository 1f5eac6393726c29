"""Values in, a scene out: all that the player shows, with no Streamlit, cache or session.

`scene` and `panels` are what the browser is handed, and `player/` draws it. Each subpackage builds one kind of scene.
"""
