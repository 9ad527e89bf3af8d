//! The words around a grid in text: its name, its title, and rules that are named near it.

use std::ops::Range;

use crate::io::input::Page;
use crate::read::ledger::names_a_rule;
use crate::read::names;
use crate::read::shape::Expected;
use crate::read::table::stated;
use crate::read::text::margin::assigned_name;
use crate::read::text::{Find, Form, LineKind, line_kind};

/// How much of a line before a grid is looked at, and how long a name or a title may be.
const LONGEST_LEAD: usize = 200;
const LONGEST_NAME: usize = 60;
const MOST_WORDS: usize = 3;
/// How many lines away from a grid a rule may be named: in prose, and in code or comments.
const PROSE_REACH: usize = 8;
pub(super) const CODE_REACH: usize = 3;

/// A find with the text that leads up to it.
pub(super) struct Titled {
    pub find: Find,
    /// The whole lines since the find before. It is empty if the two share a line.
    pub above: Range<usize>,
    pub shares_line: bool,
    /// What stands before it and after it on its own lines.
    pub lead: Range<usize>,
    pub trailer: Range<usize>,
    pub name: Option<Name>,
}

#[derive(Clone)]
pub(super) struct Name {
    pub span: Range<usize>,
    /// It is a variable or a key, not a label or a title.
    pub is_code: bool,
}

/// The finds from the line at `at` on that `keep` wants, and where the line after the last starts.
pub(super) fn titled(
    page: &Page,
    mut at: usize,
    finds: Vec<Find>,
    expected: &Expected,
    keep: impl Fn(&Titled) -> bool,
) -> (Vec<Titled>, usize) {
    let mut all: Vec<Titled> = Vec::new();
    for find in finds {
        let (extent, shares_line) = (find.extent.clone(), find.extent.start < at);
        let start = match all.last().filter(|_| shares_line) {
            Some(last) => last.find.extent.end.min(extent.start),
            None => page.line_start(extent.start),
        };
        let next = if extent.end >= at { page.next_line(extent.end) } else { at };
        let (above, lead) =
            (at..start.max(at), start.max(extent.start.saturating_sub(LONGEST_LEAD))..extent.start);
        // The label of a block may stand before its first row.
        let label = page.text[extent.clone()]
            .iter()
            .take_while(|it| it.is_ascii_alphabetic() || **it == b' ')
            .count();
        let has_label = label > 1 && page.text.get(extent.start + label) == Some(&b':');
        let own = name_in(&page.text, lead.start..lead.end + if has_label { label + 1 } else { 0 });
        let title = || {
            let is_title = |line: &Range<usize>| {
                line_kind(&page.text[line.clone()], expected) != LineKind::Furniture
            };
            let line = last_lines(page, above.clone()).take(CODE_REACH).find(is_title)?;
            let words = String::from_utf8_lossy(page.text[line.clone()].trim_ascii_end());
            // More words are a caption, unless a colon ties them to the grid.
            let is_caption = names::words(&words).count() > MOST_WORDS
                && !words.trim_end_matches('*').ends_with(':');
            name_in(&page.text, line).filter(|name| name.is_code || !is_caption)
        };
        let name = own.filter(|_| find.form != Form::Link).or_else(title);
        let trailer = extent.end..extent.end + page.text[extent.end..next].trim_ascii_end().len();
        let titled = Titled { find, above, shares_line, lead, trailer, name };
        if keep(&titled) {
            all.last_mut().into_iter().for_each(|last| {
                last.trailer.end = last.trailer.end.min(extent.start.max(last.trailer.start))
            });
            all.push(titled);
            at = next;
        }
    }
    (all, at)
}

/// Some whole lines from the last to the first, each without its line break.
pub(super) fn last_lines(page: &Page, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let before =
        move |start: usize| (start > within.start).then(|| page.line_start(start - 1)..start - 1);
    std::iter::successors(before(within.end), move |line| before(line.start))
}

/// Whether a line reads as a statement rather than as words.
pub(super) fn is_code(line: &[u8]) -> bool {
    is_statement(line) || line.contains(&b'=') || line.trim_ascii_end().ends_with(b";")
}

/// Whether a line has a call or a block in it, as no remark has.
pub(super) fn is_statement(line: &[u8]) -> bool {
    let is_call = |pair: &[u8]| pair[0].is_ascii_alphanumeric() && matches!(pair[1], b'(' | b'[');
    line.windows(2).any(is_call)
        || matches!(line.trim_ascii_end(), [.., b'{' | b'(' | b'['] | [.., b'"', b'"', b'"'])
}

/// All that is called at the end of some code: `KillerBoard(parse` in `board = KillerBoard(parse("`.
fn callee(code: &str) -> &str {
    let call =
        code.trim_end().trim_end_matches(['"', '\'', '[']).strip_suffix('(').unwrap_or_default();
    call.rsplit(|it: char| !is_part_of_call(it)).next().unwrap_or_default()
}

fn is_part_of_call(letter: char) -> bool {
    letter.is_alphanumeric() || "_.:(".contains(letter)
}

/// The name that some text gives to what follows it: `board` in `int[][] board =`, or `Puzzle 3`.
pub(super) fn name_in(text: &[u8], span: Range<usize>) -> Option<Name> {
    let lead = &text[span.clone()];
    let placed = |name: &[u8], is_code| {
        let start = span.start + name.as_ptr().addr() - lead.as_ptr().addr();
        (name.len() <= LONGEST_NAME).then(|| Name { span: start..start + name.len(), is_code })
    };
    if let Some(name) = assigned_name(lead) {
        return placed(name.as_bytes(), true);
    }
    let is_key = is_code(lead) || lead.contains(&b':') && matches!(lead.last(), Some(b'"' | b'\''));
    let words = match memchr::memrchr(b':', lead) {
        Some(colon) if is_key => lead[..colon].rsplit(|byte| b",;{(".contains(byte)).next()?,
        _ if is_code(lead) => return None,
        _ => lead,
    };
    let is_inside = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || *byte == b')';
    placed(&words[words.iter().position(is_inside)?..=words.iter().rposition(is_inside)?], is_key)
}

/// A line that gives a value to a name, as `puzzle2 = "oops"` does, with that value.
pub(super) fn assignment(text: &[u8], line: Range<usize>) -> Option<(Name, &[u8])> {
    let own = &text[line.start..line.end.min(line.start + LONGEST_LEAD)];
    let sign = memchr::memchr(b'=', own).or_else(|| memchr::memchr(b':', own))?;
    // A time of day or a type's `::` gives nothing a value.
    let is_time = sign > 0
        && own[sign - 1].is_ascii_digit()
        && matches!(own[sign..], [b':', b'0'..=b'5', b'0'..=b'9', b':' | b' ', ..] | [b':', _, _]);
    (!is_time && !own[sign..].starts_with(b"::")).then_some(())?;
    let name = name_in(text, line.start..line.start + sign + 1)?;
    Some((name, text[line.start + sign + 1..line.end].trim_ascii()))
}

impl Titled {
    pub fn name<'a>(&self, page: &'a Page) -> &'a str {
        self.name
            .as_ref()
            .and_then(|it| str::from_utf8(&page.text[it.span.clone()]).ok())
            .unwrap_or_default()
    }

    pub fn is_in_code(&self, page: &Page) -> bool {
        self.name.as_ref().is_some_and(|name| name.is_code)
            || self.find.form != Form::Link && is_code(&page.text[self.lead.clone()])
    }

    /// The calls that it is given to, whose brackets may be those of its own list.
    pub fn call(&self, page: &Page) -> String {
        let own = page.text[self.find.extent.clone()].iter().take(LONGEST_NAME);
        let length = own.take_while(|&&it| is_part_of_call(it.into())).count();
        let start = self.find.extent.start;
        let opened =
            memchr::memrchr(b'(', &page.text[start..start + length]).map_or(0, |it| it + 1);
        callee(&String::from_utf8_lossy(&page.text[self.lead.start..start + opened])).to_owned()
    }

    /// The words on its own lines that name a rule.
    pub fn rules_named(&self, page: &Page) -> Vec<String> {
        let text = |span: &Range<usize>| String::from_utf8_lossy(&page.text[span.clone()]);
        let (lead, trailer) = (text(&self.lead), text(&self.trailer));
        let call = self.call(page);
        let words = match self.is_in_code(page) {
            true => {
                [self.name(page), &call, trailer.find(['#', '/']).map_or("", |at| &trailer[at..])]
            }
            false => [if self.find.form == Form::Link { "" } else { &lead }, "", &trailer],
        };
        words.into_iter().filter(|it| names_a_rule(it)).map(|it| it.trim().to_owned()).collect()
    }

    /// Those of some lines beside it, the nearest first, that name a rule or hold a rule's data.
    pub fn rules_in(
        &self,
        page: &Page,
        lines: impl Iterator<Item = Range<usize>>,
        expected: &Expected,
    ) -> Vec<Range<usize>> {
        let is_in_code = self.is_in_code(page);
        let states_a_rule = |(distance, line): &(usize, Range<usize>)| {
            let own = &page.text[line.clone()];
            let is_near = *distance < CODE_REACH;
            let is_data = |(name, value): (Name, &[u8])| {
                let name = String::from_utf8_lossy(&page.text[name.span]);
                let has_data = value.iter().any(|byte| b"[{(\"'".contains(byte))
                    && !value[0].is_ascii_digit()
                    && value.len() > 3;
                let may_show_givens =
                    self.find.look.is_finished() && names::has_word(&name, stated::GIVENS);
                names_a_rule(&String::from_utf8_lossy(value)) && stated::may_state_a_rule(&name)
                    || has_data && (names_a_rule(&name) || may_show_givens)
            };
            match line_kind(own, expected) {
                LineKind::Comment => is_near && names_a_rule(&String::from_utf8_lossy(own)),
                LineKind::Words if is_in_code || is_code(own) => {
                    let opens_its_call = *distance == 0 && line.end < self.find.extent.start;
                    is_near && assignment(&page.text, line.clone()).is_some_and(is_data)
                        || opens_its_call && names_a_rule(callee(&String::from_utf8_lossy(own)))
                }
                LineKind::Words => names_a_rule(&String::from_utf8_lossy(own)),
                LineKind::Furniture | LineKind::Cells => false,
            }
        };
        lines.take(PROSE_REACH).enumerate().filter(states_a_rule).map(|(_, line)| line).collect()
    }
}
