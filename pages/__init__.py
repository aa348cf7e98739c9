"""The app: one short script for each page, which shows what the engine gives."""
