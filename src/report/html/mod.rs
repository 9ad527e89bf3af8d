//! One self-contained page: the totals, and each record that did not pass with its board.

mod figure;

use super::locate::Location;
use super::{Palette, Report, safe, short, tally};
use crate::model::{Expect, Finding, FrontEnd};
use crate::report::Totals;

pub const HEAD: &str = include_str!("head.html");

pub fn write(report: &Report, out: &mut Vec<u8>) {
    let name = report.label().map_or_else(|| format!("Record {}", report.number), escaped);
    let (status, place) = (report.status(), escaped(&Location::of_record(report).to_string()));
    let mut items: String = report.findings.iter().map(item).collect();
    items.extend(short::unread_note(report).map(|note| format!("<li>{}</li>\n", escaped(&note))));
    let section = format!(
        "<section>\n<h2>{name}: <span class=\"{status}\">{status}</span></h2>\n\
         <div class=\"place\">{place}</div>\n<ul>\n{items}</ul>\n\
         <div class=\"grids\">\n{}</div>\n</section>\n",
        figure::all(report)
    );
    out.extend_from_slice(section.as_bytes());
}

/// An input that was not checked. `kind` is `error` or `skipped`.
pub fn remark(kind: &str, file: &str, text: &str) -> String {
    format!("<p class=\"{kind}\">{kind}: {}: {}</p>\n", escaped(file), escaped(text))
}

pub fn foot(expect: Expect, totals: &Totals, notes: &str) -> String {
    let text = tally::totals(expect, totals, Palette::Plain, FrontEnd::Command) + notes;
    let lines: String = text.lines().map(|line| escaped(line) + "\n").collect();
    format!("<header>\n<h1>Sudoku check</h1>\n<pre>{lines}</pre>\n</header>\n</body>\n</html>\n")
}

fn item(finding: &Finding) -> String {
    let mut text = escaped(&short::in_one_line(finding));
    text.extend(finding.fix.iter().map(|fix| format!("<br>Help: {}", escaped(&fix.words))));
    format!("<li><code>{}</code>: {text}</li>\n", finding.code)
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(safe::line(text)).into_owned()
}
