# Adds the lab to each release as lab.zip, so that publishing it needs neither Python nor Node.js.
name: Offer the lab as a ZIP

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  zip:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: pip install .
      - run: mkdir -p lessons && perceptron-lab site lab.zip --lessons lessons
      - run: gh release upload "$GITHUB_REF_NAME" lab.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
