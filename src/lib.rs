//! Is this Sudoku right, and if not, exactly why?
#![allow(dead_code, unused_imports)]

mod check;
mod model;
mod read;
mod rules;
mod solve;
mod symmetry;
