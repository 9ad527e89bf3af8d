//! Colours as the editors write them, which is as CSS does.

use serde_json::Value;

use crate::model::Colour;

/// What a colour looks like on white. One that is absent or clear is white.
pub(super) fn read(value: &Value) -> Option<Colour> {
    let text = match value {
        Value::Null => "none".into(),
        _ => value.as_str()?.trim().to_ascii_lowercase(),
    };
    let figures = match text.trim_start_matches('#') {
        "" | "none" | "transparent" | "white" => "fff",
        "black" => "000",
        "grey" | "gray" => "808080",
        other => other,
    };
    let figures = figures.chars().map(|it| it.to_digit(16)).collect::<Option<Vec<_>>>()?;
    let channels: Vec<u32> = match figures.len() {
        // SudokuPad's short notation has `#0` and `#F`.
        1 => vec![17 * figures[0]; 3],
        3 | 4 => figures.iter().map(|it| 17 * it).collect(),
        6 | 8 => figures.chunks(2).map(|it| 16 * it[0] + it[1]).collect(),
        _ => return None,
    };
    let opacity = channels.get(3).copied().unwrap_or(255);
    Some(Colour([0, 1, 2].map(|at| (255 - (255 - channels[at]) * opacity / 255) as u8)))
}
