"""Question sheets for any interface: `reading.read_sheet`, `running.run_sheet`, `reports.report`."""
