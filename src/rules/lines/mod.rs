//! Rules along a path of cells. A path may visit a cell more than once.

mod arrow;
mod between;
mod double_arrow;
mod entropic;
mod lockout;
mod modular;
mod nabner;
mod palindrome;
mod pill;
mod region_sum;
mod renban;
mod thermometer;
mod whisper;
mod zipper;

pub(super) use entropic::band;
