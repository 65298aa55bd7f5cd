"""The Streamlit side of the page."""
