- id: sudoku-check
  name: sudoku-check
  description: Check that every puzzle has exactly one solution.
  language: rust
  entry: sudoku-check
  args: [--expect, unique, --format, short]
  files: '(^|/)puzzles/|\.(sdk|sdm|ss|sudoku|opensudoku)$'
  exclude: '(^|/)\.[^/]*$'
  exclude_types: [markdown, image, pdf, html]
  require_serial: true
