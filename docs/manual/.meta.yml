pdf: false
