from lexiscope.engine.workspace.exporting import export_workspace  # noqa: F401
