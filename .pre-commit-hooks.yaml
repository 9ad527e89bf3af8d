- id: sudoku-check
  name: sudoku-check
  description: Check that every puzzle has exactly one solution.
  language: rust
  entry: sudoku-check
  args: [--expect, unique, --format, short]
  files: '(^|/)puzzles/|\.(sdk|sdm|ss|sudoku|opensudoku)$'
  exclude_types: [markdown, image]
  require_serial: true
