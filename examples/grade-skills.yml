# A GitHub Actions workflow that grades a repository's skills. Copy it to .github/workflows/, and
# replace OWNER/hermes-guards@VERSION by the repository and the tag of a release.
name: Grade skills

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  grade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5

      - uses: OWNER/hermes-guards/.github/actions/grade-skills@VERSION
        with:
          skills: skills
          # sessions: sessions     # a folder of files from `hermes sessions export --redact`
          # memory: MEMORY.md      # rules that the skills must keep
          # upload-sarif: false    # if the repository has no code scanning
