# Publishes the book. Once, in the repository's Settings > Pages, set the source to "GitHub Actions".
name: Pages

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: pip install -r requirements.txt
      # For the PDF: its typesetter, and fonts for any script.
      - run: pip install "typst>=0.15" "segno>=1.6"
      - run: sudo apt-get update && sudo apt-get install --yes fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
      - run: rulebook check
      - id: pages
        uses: actions/configure-pages@v6
      - run: mkdocs build --strict
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
          # The paper for the book's PDF: a4, letter or a5. Remove this line to publish none.
          RULEBOOK_PDF: a4
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
