"""Streamlit pages, the browser game boards and their JSON routes. No rules and no SQL."""
