"""The entry file for `streamlit run dashboard`, which must assign `st.App` directly."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount

from dashboard.guard import BoardFiles, SameOriginOnly
from dashboard.hosting import lifespan
from dashboard.routes import ROUTES

HERE = Path(__file__).parent

app = st.App(
    HERE / "navigation.py",
    lifespan=lifespan,
    middleware=[Middleware(SameOriginOnly)],
    routes=[Mount("/api", routes=ROUTES), Mount("/boards", BoardFiles(directory=HERE / "boards"))],
)
