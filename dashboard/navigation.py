"""The page script: the frame that every page shares. A new page goes in `dashboard.sitemap`."""

import streamlit as st

from dashboard import sitemap, visit, widgets

st.set_page_config(page_title="Primerack", page_icon=str(widgets.BOARDS / "icon.svg"))
st.logo(str(widgets.BOARDS / "icon.svg"), size="large")
st.html(widgets.stylesheet())
widgets.board("frame", "frame")
with widgets.errors_in_place():
    st.navigation(sitemap.pages(visit.member()), position="top").run()
