name: Grade skills
description: Grades Hermes skills with witness, and puts each finding on its line through code scanning.

inputs:
  skills:
    description: The folders to search for skills, one on each line.
    default: .
  sessions:
    description: Files from `hermes sessions export --redact`, or folders of them, one on each line.
  memory:
    description: Files of rules that the skills must keep, such as MEMORY.md, one on each line.
  waive:
    description: Signals or findings that do not count, as `[SKILL:]ID`, one on each line.
  fail-under:
    description: The lowest grade that passes.
    default: B
  upload-sarif:
    description: Whether to send the findings to code scanning, which needs `security-events` to be writable.
    default: "true"
  version:
    description: The release to install. By default it is the one that this action came with.
  sha256:
    description: The checksum that the archive must have. By default it is the one published beside it.
  releases:
    description: The address below which `vVERSION/ARCHIVE` is found.
    default: ${{ github.server_url }}/${{ github.action_repository }}/releases/download

outputs:
  sarif:
    description: The path of the SARIF file, if grading got that far.
    value: ${{ steps.grade.outputs.sarif }}

# Inputs reach the scripts only through the environment, so that none is ever run as code.
runs:
  using: composite
  steps:
    - name: Install Hermes Guards
      shell: bash
      env:
        VERSION: ${{ inputs.version }}
        SHA256: ${{ inputs.sha256 }}
        RELEASES: ${{ inputs.releases }}
      run: '"$GITHUB_ACTION_PATH/install"'

    - name: Grade
      id: grade
      shell: bash
      env:
        SKILLS: ${{ inputs.skills }}
        SESSIONS: ${{ inputs.sessions }}
        MEMORY: ${{ inputs.memory }}
        WAIVE: ${{ inputs.waive }}
        FAIL_UNDER: ${{ inputs.fail-under }}
      run: '"$GITHUB_ACTION_PATH/grade"'

    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.grade.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.grade.outputs.sarif }}
        category: witness
