"""Everything Lexiscope computes. Nothing here imports Streamlit."""
