"""Read a wiring and a run for findings, reasons and coverage. No user code runs here."""
