"""How a rule's parameters become a form, and typed text becomes values."""
