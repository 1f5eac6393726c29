"""What surrounds every page, and all that touches Streamlit beyond its documented calls."""
