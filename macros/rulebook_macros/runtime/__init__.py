"""Gets the Pyodide runtime, and compiles Python for it."""
