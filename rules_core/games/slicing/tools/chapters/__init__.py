"""Each chapter's calculators, the sheet and the printed tables."""
