//! Prints the cells of each picture that is named, as the reader cuts them, for cut_cells.py.
//!
//! Each grid is a line of its file, symbols, inks and chances of being handwritten, and then the
//! shades of all its cells.

use std::io::{self, BufWriter, Write};
use std::{env, fs};

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for file in env::args().skip(1) {
        let grids = sudoku_check::unstable::training_cells(&fs::read(&file)?);
        for cells in grids.map_err(io::Error::other)? {
            let symbols: Vec<&str> = cells.iter().map(|it| it.symbol).collect();
            let inks: Vec<String> = cells.iter().map(|it| it.ink.to_string()).collect();
            let written: Vec<String> = cells.iter().map(|it| it.handwritten.to_string()).collect();
            let columns = [symbols.join(","), inks.join(","), written.join(",")];
            writeln!(out, "{file}\t{}", columns.join("\t"))?;
            cells.iter().try_for_each(|it| out.write_all(&it.shades))?;
        }
    }
    out.flush()
}
