//! The ways in which a list of records is written as text.

/// How a grid's cells are set out: what opens it, parts cells, parts rows, and closes it.
pub type Style = [&'static str; 4];

pub const RUN: Style = ["", "", "", ""];
pub const QUOTED: Style = ["\"", "", "", "\""];
pub const FIELDS: Style = ["", ",", ",", ""];
pub const NESTED: Style = ["[[", ", ", "], [", "]]"];
pub const NESTED_ROWS: Style = ["[[", ", ", "],\n [", "]]"];
pub const FLAT: Style = ["[", ",", ",", "]"];
pub const PACKED: Style = ["", "", "\n", ""];
pub const SPACED: Style = ["", " ", "\n", ""];
pub const SHEET: Style = ["", ",", "\n", ""];
pub const BARRED: Style = ["| ", " | ", " |\n| ", " |"];

/// What comes before the records, each of them, between them and after them. `@P` is the puzzle,
/// `@S` its solution and `@N` its number.
pub const LAYOUTS: [(Style, [&str; 4]); 35] = [
    (RUN, ["", "Puzzle: @P\nSolution: @S", "\n", "\n"]),
    (SPACED, ["", "Puzzle @N\n@P\nSolution @N\n@S", "\n\n", "\n"]),
    (RUN, ["| puzzle | solution |\n|---|---|\n", "| @P | @S |", "\n", "\n"]),
    (RUN, ["", "@P", "\n", "\n"]),
    (RUN, ["", "@P", "\r\n", "\r\n"]),
    (RUN, ["# easy\n", "@P  level @N", "\n", "\n"]),
    (RUN, ["", "a@N @P 2.5", "\n", "\n"]),
    (RUN, ["", "@P @S", "\n", "\n"]),
    (RUN, ["", "@P:1:@S", "\n", "\n"]),
    (RUN, ["", "@P,@S", "\n", "\n"]),
    (RUN, ["id,puzzle\n", "@N,@P", "\n", "\n"]),
    (RUN, ["puzzle\tsolution\trating\n", "@P\t@S\t@N", "\n", "\n"]),
    (QUOTED, ["puzzle,solution\n", "@P,@S", "\n", "\n"]),
    (FIELDS, ["", "@P", "\n", "\n"]),
    (QUOTED, ["", "{\"id\": @N, \"puzzle\": @P, \"solution\": @S}", "\n", "\n"]),
    (NESTED, ["", "{\"board\": @P}", "\n", "\n"]),
    (QUOTED, ["", "[@P, @S]", "\n", "\n"]),
    (QUOTED, ["[", "@P", ",\n", "]"]),
    (QUOTED, ["{\"levels\": [", "{\"start\": @P, \"end\": @S}", ",\n", "]}"]),
    (NESTED, ["[", "{\"puzzle\": @P, \"solution\": @S}", ", ", "]"]),
    (NESTED, ["", "@P", "\n", "\n"]),
    (FLAT, ["", "@P", "\n", "\n"]),
    (NESTED_ROWS, ["", "@P", "\n\n", "\n"]),
    (NESTED, ["puzzles = [\n", "  @P", ",\n", ",\n]\n"]),
    (QUOTED, ["const LEVELS = [\n", "  { puzzle: @P, solution: @S }", ",\n", "\n];\n"]),
    (QUOTED, ["", "puzzle@N = @P\nsolution@N = @S", "\n", "\n"]),
    (QUOTED, ["levels:\n", "- puzzle: @P\n  solution: @S", "\n", "\n"]),
    (QUOTED, ["", "[[level]]\npuzzle = @P\nsolution = @S", "\n", "\n"]),
    (
        RUN,
        [
            "<?xml version='1.0'?>\n<levels>",
            "<level><puzzle>@P</puzzle><solution>@S</solution></level>",
            "\n",
            "</levels>",
        ],
    ),
    (PACKED, ["", "@P", "\n\n", "\n"]),
    (PACKED, ["", "Grid @N\n@P", "\n", "\n"]),
    (PACKED, ["", "@P", "\n", "\n"]),
    (SPACED, ["", "@P", "\n\n", "\n"]),
    (BARRED, ["", "@P", "\n\n", "\n"]),
    (SHEET, ["", "@P", "\n\n", "\n"]),
];
