//! The rehearsal: what the head of a text shows of the rest.

use std::ops::Range;
use std::sync::Arc;

use super::between::{is_answer_title, is_title};
use super::words_before;
use crate::cells::GridReader;
use crate::io::input::{InputError, Intake, Page, ReadOptions, limits};
use crate::io::pieces::Output;
use crate::model::Source;
use crate::read::table::names::{self, Hint};
use crate::read::text::scan::{self, Stretch};
use crate::read::text::stray::{self, Specimen, Stray};
use crate::read::text::{Content, Find, Form, Hints, Pairs};
use crate::read::tree::{self, Search, Style};
use crate::read::value::Value;

/// How many grids settle the plan.
const REHEARSED: usize = 64;
/// A line this long may go on for ever.
const LONG_LINE: usize = 16 << 10;
pub(super) const UNPAIRED: &str = "labelled grids are separate records, and were not paired as puzzle and \
                                   answer; a file of answers or a CSV with two columns pairs them";

pub(super) struct Plan {
    pub grids: GridReader,
    pub hints: Hints,
    /// How many records the rehearsal saw, and how the first grid is written.
    pub finds: usize,
    pub form: Option<Form>,
    /// How a grid starts, if the input holds little else.
    pub specimen: Option<Specimen>,
    /// Most grids have a title on the line before them.
    pub has_titles: bool,
    /// Short numbers stand between the grids.
    pub has_numbers: bool,
    /// Grids are followed by maps of their regions.
    pub has_maps: bool,
    /// The plan for lists and objects that hold grids.
    pub search: Option<Arc<Search>>,
    /// Its records cannot be read one by one, as in a program that names them.
    pub is_held: bool,
    /// The text before the first record, if each has a line to itself.
    pub header: Option<Vec<u8>>,
    pub opening: Output,
}

/// The first finds of a text, and those among them that are grids.
fn rehearse(
    text: &[u8],
    is_whole: bool,
    grids: &mut GridReader,
    skips_comments: bool,
    most: usize,
) -> (Stretch, Vec<bool>) {
    // An error here will be met again in the real reading.
    let fault = |error: InputError| Stretch {
        finds: vec![Find::fault(0..0, Form::NestedList, error.to_string())],
        ..Stretch::default()
    };
    let mut all = scan::all(text, 0, &Hints { skips_comments, ..Hints::of(grids) }, most)
        .unwrap_or_else(fault);
    let is_cut = !is_whole && all.is_open && all.finds.len() > 1;
    all.finds.pop_if(|last| is_cut && !matches!(last.content, Content::Tree(_)));
    let is_grid = |find: &Find| {
        matches!(find.form, Form::Variant | Form::Literal)
            || find.record(grids, &|_| Source::Memory).entry.is_ok()
    };
    let are_grids = all.finds.iter().map(is_grid).collect();
    (all, are_grids)
}

impl Plan {
    /// Also returns the find of a text that holds nothing else, and is too little like a grid.
    pub(super) fn rehearsed(
        intake: &Intake,
        options: &ReadOptions,
    ) -> Result<(Self, Option<Find>), InputError> {
        let (head, lines) = (intake.head(), intake.whole_lines());
        let has_long_line =
            !intake.is_whole() && (head.len() - lines.len() > LONG_LINE || !head.contains(&b'\n'));
        let cut = memchr::memchr(b'\n', &lines[lines.len().min(limits::HEAD)..])
            .filter(|_| !intake.is_whole());
        let text =
            if has_long_line { head } else { cut.map_or(lines, |at| &lines[..=limits::HEAD + at]) };
        let (mut grids, mut skips_comments) = (GridReader::new(options), true);
        let mut seen = rehearse(text, intake.is_whole(), &mut grids, true, REHEARSED);
        // Only a 0 can show that -1 is no blank.
        if seen.0.finds.is_empty() && !seen.0.commented.is_empty() || grids.has_minus_one() {
            skips_comments = !seen.0.finds.is_empty();
            seen = rehearse(text, intake.is_whole(), &mut grids, skips_comments, usize::MAX);
        }
        grids.settle();
        if let Some(doubt) = grids
            .expected_size()
            .and_then(|size| grids.token_doubt(size))
            .filter(|_| seen.1.len() > 2)
        {
            return Err(doubt);
        }
        let (mut all, are_grids) = seen;
        let page = Page::new(text, 1);
        let mut plan = Self::of(&page, &all.finds, &are_grids, grids);
        plan.hints.skips_comments = skips_comments;

        let root = |find: &Find| match &find.content {
            Content::Tree(tree) => Some(Value { key: find.name.clone(), ..tree::pruned(tree) }),
            _ => None,
        };
        let roots: Vec<_> = all.finds.iter().filter_map(root).collect();
        let runs_on = !intake.is_whole()
            && all.is_open
            && roots.last().and_then(Value::as_list).is_some_and(|it| !it.is_closed);
        let names = || all.finds.iter().filter_map(|find| find.name.as_deref());
        let names_answers = names().any(|name| names::hint(name) == Some(Hint::Answer));
        plan.is_held =
            has_long_line || runs_on || names_answers || intake.is_whole() && names().count() > 1;
        plan.opening.parts.truncate(usize::from(!plan.is_held));
        if !roots.is_empty() {
            plan.search = Some(Arc::new(Search::infer(
                Form::Literal.description(),
                Style::Code,
                &page,
                roots,
                options,
            )?));
        }
        Ok((plan, all.faint.take().filter(|_| intake.is_whole())))
    }

    fn of(page: &Page, finds: &[Find], are_grids: &[bool], grids: GridReader) -> Self {
        let mut hints = Hints::of(&grids);
        // Each find that starts a line, with that line and the lines since the find before.
        let (mut firsts, mut at) =
            (Vec::<(&Find, bool, Range<usize>, Vec<Range<usize>>)>::new(), 0);
        for (find, &is_grid) in finds.iter().zip(are_grids) {
            if find.extent.start >= at {
                let line = page.line_start(find.extent.start)..page.line_end(find.extent.start);
                firsts.push((find, is_grid, line.clone(), page.lines(at..line.start).collect()));
            }
            at = if find.extent.end >= at { page.next_line(find.extent.end) } else { at };
        }
        let is_most = |count: usize| count * 2 > finds.len();
        let one_line = || firsts.iter().filter(|(find, _, line, _)| find.extent.end <= line.end);
        let classify = |line: &Range<usize>| stray::classify(&page.text, line.start, &hints, None);
        let between = || firsts.iter().flat_map(|(.., between)| between);
        let texts = between().filter(|line| classify(line) == Stray::Text).count();
        let has_numbers =
            between().any(|line| line.start > 0 && matches!(classify(line), Stray::Number { .. }));
        let titles = firsts.iter().filter_map(|(.., between)| {
            between.iter().rfind(|line| classify(line) != Stray::Furniture)
        });
        let titles: Vec<_> = titles
            .filter(|line| classify(line) != Stray::Comment)
            .map(|line| &page.text[line.clone()])
            .filter(|it| is_title(it))
            .collect();
        let are_distinct = titles.windows(2).all(|pair| pair[0] != pair[1])
            && !titles.iter().any(|it| is_answer_title(it));
        let is_numbered = titles.iter().all(|title| {
            title.iter().any(u8::is_ascii_digit) && title.iter().any(u8::is_ascii_alphabetic)
        });
        let label = |find: &Find| {
            let last = words_before(page, find)
                .pop()
                .filter(|it| page.text[it.clone()].iter().all(u8::is_ascii_alphabetic))?;
            page.text[last.end..find.extent.start]
                .iter()
                .any(|it| b":=".contains(it))
                .then(|| &page.text[last])
        };
        let mut labels: Vec<_> = one_line().filter_map(|(find, ..)| label(find)).collect();
        labels.dedup();
        let mut opening = Output::default();
        if labels.len() > 1
            || finds.len() > 1 && between().any(|line| is_answer_title(&page.text[line.clone()]))
        {
            opening.note(UNPAIRED);
        }

        let form =
            finds.iter().zip(are_grids).find(|(_, is_grid)| **is_grid).map(|(find, _)| find.form);
        let pairs = || {
            one_line().filter_map(|(find, _, line, _)| {
                Pairs::of(find, &page.text[line.clone()], line.start)
            })
        };
        hints.is_line_file = is_most(one_line().count())
            && matches!(form, Some(Form::Line | Form::Pair | Form::Progress));
        hints.only_form = form.filter(|_| texts <= 3 * finds.len());
        hints.has_pairs = pairs().count() * 2 >= finds.len().max(3)
            || is_most(finds.iter().filter(|find| find.form == Form::Pair).count());
        hints.pairs = pairs()
            .max_by_key(|one| pairs().filter(|other| other == one).count())
            .filter(|_| hints.has_pairs);
        let model = firsts
            .iter()
            .rfind(|(find, is_grid, ..)| *is_grid && find.form != Form::Literal)
            .filter(|_| hints.only_form.is_some());
        let has_a_record_a_line = one_line().count() == finds.len() && form != Some(Form::Literal);
        Self {
            specimen: model.map(|(find, _, line, _)| {
                Specimen::of(&page.text, line.clone(), find.extent.clone())
            }),
            header: firsts
                .first()
                .filter(|_| has_a_record_a_line)
                .map(|(_, _, line, _)| page.text[..line.start].to_vec()),
            has_titles: is_most(titles.len()) && (is_numbered || titles.len() > 1 && are_distinct),
            has_maps: finds.iter().skip(1).any(|find| find.regions().is_some()),
            finds: finds.len(),
            search: None,
            is_held: false,
            has_numbers,
            form,
            opening,
            grids,
            hints,
        }
    }

    pub(super) fn description(&self) -> Option<String> {
        match (self.form?, &self.search) {
            (Form::Literal, Some(search)) => Some(search.description()),
            (form, _) => Some(form.description().to_owned()),
        }
    }

    /// The plan for a tree: the rehearsal's if that saw some, and otherwise its own.
    pub(super) fn search_for(&self, page: &Page, root: &Value) -> Result<Arc<Search>, InputError> {
        let own = || {
            Search::infer(
                Form::Literal.description(),
                Style::Code,
                page,
                vec![tree::pruned(root)],
                self.grids.options(),
            )
        };
        self.search.clone().filter(|_| !self.is_held).map_or_else(|| own().map(Arc::new), Ok)
    }
}
