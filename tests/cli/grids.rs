//! Grids for the command's tests.

pub const NESTED_LIST: &str = "\
grid = [ [8, 3, 5, 4, 1, 6, 9, 2, 7],
[2, 9, 6, 8, 5, 7, 4, 3, 1],
[4, 1, 7, 2, 9, 3, 6, 5, 8], [5, 6, 9, 1, 3, 4, 7, 8, 2],
[1, 2, 3, 6, 7, 8, 5, 4, 9],
[7, 4, 8, 5, 2, 9, 1, 6, 3], [6, 5, 2, 7, 8, 1, 3, 9, 4],
[9, 8, 1, 3, 4, 5, 2, 7, 6],
[3, 7, 4, 9, 6, 2, 8, 1, 5]]
";
pub const SOLVED: &str =
    "835416927296857431417293658569134782123678549748529163652781394981345276374962815";
/// `SOLVED` with a 5 for the 9 at r1c7.
pub const TYPO: &str =
    "835416527296857431417293658569134782123678549748529163652781394981345276374962815";
/// Its only solution is `SOLVED`.
pub const PUZZLE: &str =
    ".3.4...2...6...431....9....5.9...7...2.6.8.4...8...1.3....8....981...2...7...2.1.";
/// `SOLVED` less a rectangle of four cells, which leaves two solutions.
pub const AMBIGUOUS: &str =
    "835416927296857431417293658569134782123678549748529163652781394.81.45276.74.62815";

pub fn lines(grids: &[impl AsRef<str>]) -> String {
    grids.iter().map(|grid| format!("{}\n", grid.as_ref())).collect()
}
