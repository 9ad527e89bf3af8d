name: sudoku-check
description: Check Sudoku puzzles, and show each fault on its line of a pull request.
branding:
  icon: grid
  color: blue

inputs:
  paths:
    description: The files or folders to check, one on each line.
    required: true
  expect:
    description: What must be true of each grid. One of consistent, solved, solvable, unique or minimal.
    default: unique
  options:
    description: Further options of the command, with spaces between them.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: scripts/action version >>"$GITHUB_OUTPUT"
      working-directory: ${{ github.action_path }}
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/sudoku-check
        key: sudoku-check-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.version }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" build'
    # The build is saved before the check, which fails the job when a puzzle does.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/sudoku-check
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" check'
      env:
        PATHS: ${{ inputs.paths }}
        EXPECT: ${{ inputs.expect }}
        OPTIONS: ${{ inputs.options }}
