//! Writes the binary formats, as their makers' programs would.

#[cfg(feature = "compressed")]
use std::io::{Cursor, Write};

/// `numbers` are in the order in which they are stored.
pub fn npy(descr: &str, is_fortran: bool, shape: &[usize], numbers: &[f64]) -> Vec<u8> {
    let axes: String = shape.iter().map(|axis| format!("{axis}, ")).collect();
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({axes}), }}\n");
    let mut file = [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..]].concat();
    file.extend(header.bytes());
    for &number in numbers {
        let mut bytes = match &descr[1..] {
            "f8" => number.to_le_bytes().to_vec(),
            "f4" => (number as f32).to_le_bytes().to_vec(),
            "f2" if number == 0.0 => vec![0, 0],
            // A small whole number loses nothing by the shorter exponent and fraction.
            "f2" => {
                ((((number as f32).to_bits() >> 13) - (112 << 10)) as u16).to_le_bytes().to_vec()
            }
            _ => (number as i64).to_le_bytes()[..descr[2..].parse().unwrap()].to_vec(),
        };
        if descr.starts_with('>') {
            bytes.reverse();
        }
        file.extend(bytes);
    }
    file
}

pub fn floats(values: &[u8]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[cfg(feature = "compressed")]
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[cfg(feature = "compressed")]
pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

#[cfg(feature = "compressed")]
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Each sheet is given as CSV. A field that starts with `=` is a number, and `~` an empty cell
/// with a border; a field of up to two digits is a number too. `f` is a formula as XlsxWriter saves it.
#[cfg(feature = "workbook")]
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |row: usize, (column, text): (usize, &str)| {
        let letter = |index: usize| char::from(b'A' + index as u8).to_string();
        let first = (column / 26).checked_sub(1).map(letter).unwrap_or_default();
        let at = format!("{first}{}{row}", letter(column % 26));
        match text {
            "" => String::new(),
            "f" => format!(r#"<c r="{at}"><f>1+1</f><v>0</v></c>"#),
            "~" => format!(r#"<c r="{at}" s="0"/>"#),
            _ if text.starts_with('=') || (text.len() < 3 && text.parse::<u8>().is_ok()) => {
                format!(r#"<c r="{at}"><v>{}</v></c>"#, text.trim_start_matches('='))
            }
            _ => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        }
    };
    let row = |(row, line): (usize, &str)| {
        let cells: String = line.split(',').enumerate().map(|field| cell(row, field)).collect();
        format!(r#"<row r="{row}">{cells}</row>"#)
    };
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{OFFICE}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, csv)) in (1..).zip(sheets) {
        let rows: String = (1..).zip(csv.lines()).map(row).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/worksheets/sheet{id}.xml"), sheet));
        listed += &format!(r#"<sheet name="{name}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/sheet{id}.xml"));
    }
    let workbook = format!(
        r#"<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets><calcPr fullCalcOnLoad="1"/></workbook>"#
    );
    let relate = |links: &str| format!("<Relationships>{links}</Relationships>");
    parts.push(("xl/workbook.xml".to_owned(), workbook));
    parts.push(("xl/_rels/workbook.xml.rels".to_owned(), relate(&links)));
    parts.push(("_rels/.rels".to_owned(), relate(&link(1, "officeDocument", "xl/workbook.xml"))));
    zip(&parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

/// A column of a Parquet file. A grid is nested in rows if it has a side.
#[cfg(feature = "parquet")]
pub enum Column {
    Texts(Vec<Option<String>>),
    Lists { grids: Vec<Option<Vec<i32>>>, side: Option<usize> },
}

#[cfg(feature = "parquet")]
pub fn parquet(
    columns: &[(&str, Column)],
    group: usize,
    codec: parquet::basic::Compression,
) -> Vec<u8> {
    use parquet::data_type::{ByteArray, ByteArrayType, Int32Type};
    use parquet::file::{properties::WriterProperties, writer::SerializedFileWriter};

    let list = |name: &str, of: &str| {
        format!("group {name} (LIST) {{ repeated group list {{ required {of} }} }}")
    };
    let declare = |(name, column): &(&str, Column)| match column {
        Column::Texts(_) => format!("optional binary {name} (UTF8);"),
        Column::Lists { side: None, .. } => format!("optional {}", list(name, "int32 element;")),
        Column::Lists { .. } => {
            format!("optional {}", list(name, &list("element", "int32 element;")))
        }
    };
    let schema = format!("message table {{ {} }}", columns.iter().map(declare).collect::<String>());
    let schema = parquet::schema::parser::parse_message_type(&schema).unwrap().into();
    let properties = WriterProperties::builder().set_compression(codec).build().into();
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    let rows = match &columns[0].1 {
        Column::Texts(texts) => texts.len(),
        Column::Lists { grids, .. } => grids.len(),
    };
    for rows in (0..rows).step_by(group).map(|first| first..rows.min(first + group)) {
        let mut group = writer.next_row_group().unwrap();
        for (_, column) in columns {
            let mut out = group.next_column().unwrap().unwrap();
            let (mut defined, mut repeats) = (Vec::new(), Vec::new());
            let written = match column {
                Column::Texts(texts) => {
                    let texts = &texts[rows.clone()];
                    defined.extend(texts.iter().map(|text| i16::from(text.is_some())));
                    let texts: Vec<_> =
                        texts.iter().flatten().map(|text| ByteArray::from(text.as_str())).collect();
                    out.typed::<ByteArrayType>().write_batch(&texts, Some(&defined), None)
                }
                Column::Lists { grids, side } => {
                    let (grids, depth) = (&grids[rows.clone()], 1 + i16::from(side.is_some()));
                    for grid in grids {
                        for at in 0..grid.as_ref().map_or(1, Vec::len) {
                            defined.push(if grid.is_some() { depth + 1 } else { 0 });
                            let starts_row = side.is_some_and(|side| at % side == 0);
                            repeats.push(if at == 0 { 0 } else { depth - i16::from(starts_row) });
                        }
                    }
                    let numbers: Vec<_> = grids.iter().flatten().flatten().copied().collect();
                    out.typed::<Int32Type>().write_batch(&numbers, Some(&defined), Some(&repeats))
                }
            };
            written.unwrap();
            out.close().unwrap();
        }
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}
