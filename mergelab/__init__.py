"""All that people see of MergeLab. It needs no Streamlit, no server and no threads."""
