//! Finds what a browser would heed in an SVG and the library would drop.

use std::str::FromStr;

use resvg::usvg::roxmltree::{Document, Node};

const ELEMENTS: [&str; 7] =
    ["foreignObject", "script", "link", "set", "animate", "animateTransform", "animateMotion"];
const COLOUR_PROPERTIES: [&str; 4] = ["fill", "stroke", "color", "stop-color"];
/// These move or hide things, and the library takes them as attributes or not at all.
const PROPERTIES: [&str; 14] = [
    "x",
    "y",
    "r",
    "cx",
    "cy",
    "d",
    "translate",
    "rotate",
    "scale",
    "transform-box",
    "content",
    "content-visibility",
    "animation",
    "animation-name",
];
/// A page that is only looked at is in none of these states.
const STATES: [&str; 3] = [":hover", ":focus", ":active"];

/// The first such thing, named for a message.
pub(super) fn unsupported(document: &Document) -> Option<String> {
    document.descendants().find_map(|node| match node.pi() {
        Some(it) if it.target == "xml-stylesheet" => Some("a style sheet in another file".into()),
        _ => in_element(node),
    })
}

fn in_element(node: Node) -> Option<String> {
    let name = node.tag_name().name();
    let link = node.attributes().find(|it| it.name() == "href").map(|it| it.value().trim_start());
    if ELEMENTS.contains(&name) {
        return Some(format!("the element `{name}`"));
    } else if matches!(name, "image" | "use")
        && link.is_some_and(|it| !it.starts_with('#') && !it.starts_with("data:"))
    {
        return Some("a picture in another file".to_owned());
    } else if name == "style" {
        return in_sheet(&node.children().filter_map(|it| it.text()).collect::<String>());
    }
    node.attributes().find_map(|it| match it.name() {
        "style" => in_declarations(it.value()),
        name => (!is_understood(name, it.value())).then(|| format!("the value of `{name}`")),
    })
}

fn in_sheet(sheet: &str) -> Option<String> {
    let uncommented = sheet.split("/*").enumerate().map(|(index, part)| match index {
        0 => part,
        _ => part.split_once("*/").map_or("", |it| it.1),
    });
    uncommented.collect::<String>().split('}').find_map(|rule| {
        let (selectors, body) = rule.split_once('{').unwrap_or((rule, ""));
        let is_understood = |it: &str| {
            ["", "@font-face"].contains(&it)
                || STATES.iter().any(|state| it.contains(state))
                || !it.starts_with('@')
                    && !it.replace(":first-child", "").contains(':')
                    && simplecss::Selector::parse(it).is_some()
        };
        match selectors.split(',').map(str::trim).find(|it| !is_understood(it)) {
            Some(_) => Some("a CSS selector or at-rule".to_owned()),
            None if body.contains('{') => Some("nested CSS".to_owned()),
            None => in_declarations(body),
        }
    })
}

fn in_declarations(text: &str) -> Option<String> {
    text.split(';').filter_map(|it| it.split_once(':')).find_map(|(name, value)| {
        let (name, value) = (name.trim(), value.trim().trim_end_matches("!important").trim());
        let is_white = || ["white", "#fff", "#ffffff", "none", "transparent"].contains(&value);
        let is_dropped = PROPERTIES.contains(&name)
            || ["background", "background-image"].contains(&name) && !is_white();
        (is_dropped || !is_understood(name, value)).then(|| format!("the CSS for `{name}`"))
    })
}

fn is_understood(name: &str, value: &str) -> bool {
    let is_computed =
        !name.starts_with("font-f") && ["var(", "calc("].iter().any(|it| value.contains(it));
    let is_colour =
        || svgtypes::Paint::from_str(value).is_ok() || svgtypes::Color::from_str(value).is_ok();
    !is_computed && (!COLOUR_PROPERTIES.contains(&name) || is_colour())
}
