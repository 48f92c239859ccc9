"""What authors declare: fields, result blocks, tools, rulings and books. Import them from `rules_core`."""
