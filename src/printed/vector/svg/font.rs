//! A font of one plain box, which stands for every character.
//!
//! The SVG library places text only if it has a font, and only the places are needed. So what is
//! read never depends on the fonts that are installed.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Language, Source};

pub(super) const UNITS_PER_EM: u16 = 1000;
/// That of a digit in most fonts.
pub(super) const ADVANCE: u16 = 556;
/// The box, which is as large as a digit.
pub(super) const WIDTH: u16 = 500;
pub(super) const HEIGHT: u16 = 700;

pub(super) fn database() -> (Database, ID) {
    let mut database = Database::new();
    let id = database.push_face_info(FaceInfo {
        id: ID::dummy(),
        source: Source::Binary(Arc::new(file())),
        index: 0,
        families: vec![("Box".to_owned(), Language::English_UnitedStates)],
        post_script_name: "Box".to_owned(),
        style: Default::default(),
        weight: Default::default(),
        stretch: Default::default(),
        monospaced: true,
    });
    (database, id)
}

/// The least TrueType file, as 16-bit words.
fn file() -> Vec<u8> {
    let minus = u16::wrapping_neg;
    let (width, height) = (WIDTH, HEIGHT);
    // One outline of four points, which are on the curve and given as steps in x and then in y.
    let glyph =
        [1, 0, 0, width, height, 3, 0, 0x0101, 0x0101, 0, 0, width, 0, 0, height, 0, minus(height)];
    let tables: [(&[u8; 4], Vec<u16>); 7] = [
        (b"cmap", vec![0, 0]),
        (b"glyf", glyph.to_vec()),
        (
            b"head",
            [
                &[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, UNITS_PER_EM][..],
                &[0; 10],
                &[width, height, 0, 8, 2, 0, 0],
            ]
            .concat(),
        ),
        (
            b"hhea",
            [&[1, 0, 900, minus(200), 0, ADVANCE, 0, 0, width, 1][..], &[0; 7], &[1]].concat(),
        ),
        (b"hmtx", vec![ADVANCE, 0]),
        (b"loca", vec![0, glyph.len() as u16]),
        (b"maxp", [&[1, 0, 1, 4, 1, 0, 0, 2][..], &[0; 8]].concat()),
    ];
    let mut directory = vec![1, 0, tables.len() as u16, 64, 2, 48];
    let mut body: Vec<u16> = Vec::new();
    for (tag, words) in &tables {
        let offset = 12 + 16 * tables.len() + 2 * body.len();
        directory.extend(tag.as_chunks().0.iter().map(|it| u16::from_be_bytes(*it)));
        directory.extend([0, 0, 0, offset as u16, 0, 2 * words.len() as u16]);
        body.extend(words);
        body.resize(body.len().next_multiple_of(2), 0);
    }
    directory.iter().chain(&body).flat_map(|it| it.to_be_bytes()).collect()
}
