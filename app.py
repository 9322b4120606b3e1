"""MergeLab's app. Start it with `mergelab` or `streamlit run app.py`."""

import streamlit as st

from pages.host import main, routes, warm_up

app = st.App(main.__file__, routes=routes.ROUTES, lifespan=warm_up.lifespan)
