"""Each chapter's calculators and tables."""
