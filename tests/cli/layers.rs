//! Each folder of the source uses only those before it, so no import circle joins two of them.

use std::fs;
use std::path::Path;

const CRATE: &str = "partial_build model samples rules check solve symmetry io cells drawing setters printed \
                     read judge explain score questions settings error \
                     grid report run exam quick checker options editor command unstable fuzzing";
const READ: &str = "names value roles shape text reply found ledger table tree formats collect";

/// The code under a path, without its tests and comments.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests" || name == "samples") {
        return String::new();
    } else if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The modules that follow a prefix, as in `crate::model` or `crate::{model, rules::Plan}`.
fn used<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let name = |path: &'a str| {
        path.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
    };
    code.split(prefix).skip(1).flat_map(move |rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(name).collect(),
        None => vec![name(rest)],
    })
}

/// Each use, in a folder's modules, of one that comes later in the order.
fn uses_of_later(folder: &str, order: &str, prefix: &str) -> Vec<String> {
    let order: Vec<_> = order.split_whitespace().collect();
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main", "mod", "tests"].contains(&name) {
            let place = order
                .iter()
                .position(|it| *it == name)
                .unwrap_or_else(|| panic!("`{name}` has no place"));
            let own =
                fs::read_to_string(if path.is_dir() { path.join("mod.rs") } else { path.clone() })
                    .unwrap();
            let all = code(&path);
            let later = used(&all, prefix)
                .chain(used(&own, "use super::"))
                .filter(|it| order[place + 1..].contains(it));
            found.extend(later.map(|later| format!("{name} uses {later}")));
        }
    }
    found.dedup();
    found
}

#[test]
fn each_folder_uses_only_those_before_it() {
    assert_eq!(uses_of_later("src", CRATE, "crate::"), [""; 0]);
    assert_eq!(uses_of_later("src/read", READ, "crate::read::"), [""; 0]);
}

#[test]
fn a_use_against_the_order_is_found() {
    let backwards = READ.split_whitespace().rev().collect::<Vec<_>>().join(" ");
    assert!(
        uses_of_later("src/read", &backwards, "crate::read::")
            .contains(&"tree uses table".to_owned())
    );
}
