//! A copy of an array with only some of its grids.

use std::io::Read;

use super::header::{Header, cut_off};
use crate::io::input::{InputError, Intake, Stored};

/// `kept` are rising indices along the first axis, which has `count` grids.
pub(super) fn copy(file: Stored, count: u64, kept: &[u64]) -> Result<Vec<u8>, InputError> {
    let mut intake = Intake::of_stream(Box::new(file))?;
    let header = Header::read(&mut intake)?;
    if header.is_fortran || header.shape[0] != count {
        return Err(InputError::new(
            "--keep needs an array in C order, with a grid for each place along its first axis",
        ));
    }
    let mut out =
        Header { shape: [&[kept.len() as u64], &header.shape[1..]].concat(), ..header }.to_bytes();
    let mut grid =
        vec![0; header.shape[1..].iter().product::<u64>() as usize * header.element.width];
    let (mut numbers, mut kept) =
        (std::io::BufReader::new(intake.into_stream()), kept.iter().peekable());
    for index in 0..count {
        numbers.read_exact(&mut grid).map_err(|_| cut_off())?;
        if kept.next_if_eq(&&index).is_some() {
            out.extend_from_slice(&grid);
        }
    }
    Ok(out)
}
