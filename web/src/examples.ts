// The examples, by the names on their buttons.

import jigsaw from "../../examples/jigsaw.toml";
import link from "../../examples/killer-link.txt";
import killer from "../../examples/killer.toml";
import samurai from "../../examples/samurai.toml";
import thermo from "../../examples/thermo.toml";

const TYPO = `
[[3, 7, 9, 2, 6, 1, 4, 8, 5],
 [8, 6, 5, 4, 7, 3, 2, 9, 1],
 [2, 4, 1, 9, 8, 5, 3, 6, 7],
 [9, 5, 6, 7, 3, 4, 1, 2, 8],
 [7, 1, 8, 5, 2, 6, 9, 3, 4],
 [4, 2, 3, 8, 1, 9, 7, 3, 6],
 [5, 3, 7, 1, 9, 8, 6, 4, 2],
 [6, 8, 2, 3, 4, 7, 5, 1, 9],
 [1, 9, 4, 6, 5, 2, 8, 7, 3]]`;

const PUZZLE = `
3 . . | . 6 1 | 4 . .
. . . | . 7 3 | . 9 .
2 . 1 | 9 . . | 3 . .
. 5 . | . . . | 1 . 8
. 1 . | . . . | . 3 .
4 . 3 | . . . | . 5 .
. . 7 | . . 8 | 6 . 2
. 8 . | 3 4 . | . . .
. . 4 | 6 5 . | . . 3`;

export const EXAMPLES: Record<string, string> = {
  "A typo": TYPO,
  "A puzzle": PUZZLE,
  "Two solutions": PUZZLE.replace("6 1", ". 1"),
  "No solution": PUZZLE.replace("3 . .", "8 . ."),
  "6×6": ".4...6\n..2..4\n..5.2.\n.3.5..\n5..1..\n1...6.",
  Killer: killer,
  "Killer link": link,
  Jigsaw: jigsaw,
  Thermo: thermo,
  Samurai: samurai,
};
