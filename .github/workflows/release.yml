name: Release

# While changesets are waiting, this keeps a pull request open that raises the versions.
# Merging that pull request publishes the packages.
on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: release

jobs:
  release:
    # Set this variable, and the NPM_TOKEN secret, in the one repository that publishes.
    if: vars.PUBLISH == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm test
      - run: npm run publint
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
