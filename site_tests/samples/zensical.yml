markdown_extensions:
  - rulebook
extra_css:
  - rulebook/rulebook.css
extra_javascript:
  - rulebook/rulebook.js
watch:
  - rules
