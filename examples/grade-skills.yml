# A GitHub Actions workflow that grades a repository's skills. Copy it to .github/workflows/.
#
# It expects the skills in skills/. Files from `hermes sessions export --redact` in sessions/, and
# the rules in MEMORY.md, are used if they are there. Set the repository variable
# HERMES_GUARDS_GIT to the address that you install Hermes Guards from.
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
      - uses: actions/checkout@v4

      - name: Install witness
        env:
          SOURCE: ${{ vars.HERMES_GUARDS_GIT }}
        run: cargo install --locked --git "$SOURCE" --bin witness hermes-guards

      - name: Grade
        id: grade
        run: |
          shopt -s nullglob
          args=(skills)
          for export in sessions/*.jsonl; do args+=(--session "$export"); done
          if [ -f MEMORY.md ]; then args+=(--memory MEMORY.md); fi
          witness grade "${args[@]}" --format sarif > witness.sarif || true
          witness grade "${args[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          witness grade "${args[@]}" --fail-under B

      # Code scanning puts each finding on its line. Drop this step if the repository has none.
      - if: ${{ !cancelled() && hashFiles('witness.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: witness.sarif
