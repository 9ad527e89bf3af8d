//! Cutting the rehearsal short. Reading a whole head plainly takes as long as sieving 30 MB.

/// The first lines may be titles or comments.
const FREE_LINES: usize = 8;
const SAMPLE_LINES: usize = 48;
const CELLS: usize = 81;

/// The start of `head`, if the rest can show nothing new: every line is a 9x9 grid in digits and
/// dots, and all have the same kind of trailer.
pub(super) fn telling_part(head: &[u8]) -> Option<&[u8]> {
    let mut line_ends = memchr::memchr_iter(b'\n', head);
    let start = line_ends.nth(FREE_LINES - 1)? + 1;
    let model = &head[start..=line_ends.next()?];
    let (sample, rest) =
        head.split_at_checked(start + (SAMPLE_LINES - FREE_LINES) * model.len())?;

    let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'.');
    let is_one_grid = model.iter().position(|&byte| !is_cell(byte)) == Some(CELLS)
        && model.len() < CELLS + CELLS / 2;
    let is_alike = |line: &[u8]| {
        let pairs = line.iter().zip(model);
        pairs.fold(true, |alike, (&a, &b)| alike & ((a == b) | (is_cell(a) & is_cell(b))))
    };
    let has_blank = |lines: &[u8], blank: u8| {
        lines.chunks(model.len()).any(|line| line[..CELLS.min(line.len())].contains(&blank))
    };
    let is_known = |blank: u8| has_blank(&sample[start..], blank) || !has_blank(rest, blank);
    let is_uniform = is_one_grid && head[start..].chunks(model.len()).all(is_alike);
    (is_uniform && is_known(b'0') && is_known(b'.')).then_some(sample)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::survey::Survey;
    use super::*;
    use crate::model::BoxShape;
    use crate::read::ReadOptions;
    use crate::samples::{punch, solved};

    fn learnt(head: &[u8]) -> String {
        let Survey { hints, form, header, .. } = Survey::of_all(head, &ReadOptions::default());
        format!("{hints:?} {form:?} {header:?}")
    }

    fn line(blank: u8, givens: usize, ending: &str, rng: &mut Rng) -> Vec<u8> {
        let grid = punch(&solved(BoxShape::CLASSIC, rng), givens, rng);
        let cells = grid.iter().map(|&digit| if digit == 0 { blank } else { b'0' + digit });
        cells.chain(ending.bytes()).collect()
    }

    #[test]
    fn the_telling_part_of_a_head_shows_what_all_of_it_does() {
        let (rng, mut shortened) = (&mut Rng::with_seed(1), 0);
        for _ in 0..60 {
            let title = rng.choice(["", "# easy\n", "60\n", "Hard ones\r\n\r\n"]).unwrap();
            let ending = rng.choice(["\n", "\r\n", " 7.2\n", "\tED=1.2/1.2\n"]).unwrap();
            let (blank, givens) = (rng.choice(*b".0").unwrap(), rng.choice([25, 81]).unwrap());
            let mut lines: Vec<_> = (0..60).map(|_| line(blank, givens, ending, rng)).collect();
            match rng.u8(..6) {
                0 => lines[55] = line(rng.choice(*b".0_x").unwrap(), 30, ending, rng),
                1 => lines[55] = b"1..4\n.4..\n2..3\n..2.\n".to_vec(),
                2 => lines[55].splice(..0, *b"qz: ").for_each(drop),
                _ => {}
            }
            let head = [title.as_bytes(), &lines.concat()].concat();
            if let Some(part) = telling_part(&head) {
                assert_eq!(learnt(part), learnt(&head), "{}", String::from_utf8_lossy(&head));
                shortened += 1;
            }
        }
        assert!((20..50).contains(&shortened), "{shortened}");
    }
}
