//! What the first grids of a text show of the rest.

use super::between::{remarks, words};
use super::titles::{self, Titled};
use crate::cells::{GridReader, commonest};
use crate::io::input::{InputError, Page, ReadOptions};
use crate::model::Source;
use crate::read::names::{self, Role};
use crate::read::roles;
use crate::read::shape::{self, CLASSIC, Expected, Place, Reading, Shape};
use crate::read::text::scan::{self, Stretch};
use crate::read::text::{Content, Form};

/// How many different names are kept, and how many remarks each record of a list may have.
const MOST_NAMES: usize = 32;
const MOST_REMARKS: usize = 3;

pub(super) struct Plan {
    pub grids: GridReader,
    pub expected: Expected,
    /// How the first grid is written.
    pub form: Option<Form>,
    /// Set if the text is a list of grids and little else, so that each line has a record's place.
    pub listing: Option<Listing>,
    /// The first few different names and titles of its grids.
    pub names: Vec<String>,
    /// Some grids are named as answers, and some are not.
    pub has_answers: bool,
    pub has_puzzles: bool,
    /// The lines at the top that name a rule for every record.
    pub rules_named: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Listing {
    /// How many lines of remarks each record has, and whether those come before it.
    pub remarks: usize,
    pub has_titles: bool,
    /// No empty lines part the records, so one sets a heading apart.
    pub is_tight: bool,
    pub is_single: bool,
    /// How many words come before the first grid on its line, and how many after it.
    pub words: [usize; 2],
}

/// The first `most` finds of a text. Grids in comments count only where there are no others.
pub(super) fn first_finds(
    text: &[u8],
    expected: &mut Expected,
    most: usize,
) -> Result<Stretch, InputError> {
    expected.skips_comments = true;
    let all = scan::all(text, 0, expected, most)?;
    if all.commented.is_empty() || all.finds.iter().any(|find| find.look.shape >= Shape::Unknown) {
        return Ok(all);
    }
    expected.skips_comments = false;
    scan::all(text, 0, expected, most)
}

impl Plan {
    /// `is_whole` if no find and no text comes after these.
    pub fn of(
        page: &Page,
        all: &Stretch,
        is_whole: bool,
        expected: Expected,
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let (sample, end) = titles::titled(
            page,
            0,
            all.finds.iter().map(scan::outline).collect(),
            &expected,
            |_| true,
        );
        let mut plan = Self {
            grids: GridReader::new(options),
            expected,
            form: None,
            listing: None,
            names: Vec::new(),
            has_answers: false,
            has_puzzles: false,
            rules_named: Vec::new(),
        };
        plan.listing = plan.listing(page, &sample, is_whole.then_some(end));
        let real = shape::usual_size(sample.iter().map(|it| it.find.look));
        let records: Vec<_> = sample
            .iter()
            .filter(|it| it.find.look.reading(plan.place(page, it), real) == Reading::Record)
            .collect();
        for titled in &records {
            let (name, find) = (titled.name(page), &titled.find);
            if find.look.shape == Shape::Grid && find.written().is_some() {
                find.record(&mut plan.grids, &|_| Source::Memory);
            }
            if plan.names.len() < MOST_NAMES
                && name.contains(char::is_alphabetic)
                && !plan.names.iter().any(|it| it == name)
            {
                plan.names.push(name.to_owned());
            }
            *if names::role(name) == Some(Role::Answer) {
                &mut plan.has_answers
            } else {
                &mut plan.has_puzzles
            } = true;
        }
        plan.grids.settle();
        plan.expected.size = plan.grids.expected_size().or(real);
        plan.form =
            records.iter().find(|it| it.find.look.shape == Shape::Grid).map(|it| it.find.form);
        let are_maps = sample.len() > 1
            && sample
                .iter()
                .skip(1)
                .step_by(2)
                .all(|it| it.find.look.shape == Shape::Map && it.name.is_none());
        if plan.listing.is_some()
            && are_maps
            && sample.len().is_multiple_of(2)
            && options.regions_column.is_none()
        {
            return Err(roles::maps_need_a_flag("every second grid", 2));
        }
        plan.grids.doubt().map_or(Ok(plan), Err)
    }

    /// `end` is where the text after the last find starts, if that is the last of the input.
    fn listing(&self, page: &Page, sample: &[Titled], end: Option<usize>) -> Option<Listing> {
        let firsts: Vec<_> = sample.iter().filter(|it| !it.shares_line).collect();
        let count = |lines| remarks(page, lines, self).len();
        let (first, later) =
            firsts.split_first().filter(|_| !sample.iter().any(|it| it.is_in_code(page)))?;
        let (top, tail) =
            (count(first.above.clone()), end.map_or(0, |end| count(end..page.text.len())));
        let gaps: Vec<_> = later.iter().map(|it| count(it.above.clone())).collect();
        // With few records, a gap's lines may be a lost record, and only the ends show what is usual.
        let each = match gaps.len() {
            0 => top,
            1..=MOST_REMARKS if end.is_some() => commonest(&gaps).min(top + tail),
            _ => commonest(&gaps),
        };
        let is_code = |it: &&Titled| {
            remarks(page, it.above.clone(), self)
                .iter()
                .any(|line| titles::is_statement(&page.text[line.clone()]))
        };
        let most = if later.is_empty() { 1 } else { MOST_REMARKS };
        let is_dense =
            each <= most && gaps.iter().sum::<usize>() + tail <= (each + 1) * firsts.len() + 1;
        let is_spaced = |it: &&&Titled| {
            page.lines(it.above.clone()).any(|line| page.text[line].trim_ascii().is_empty())
        };
        let likely = sample
            .iter()
            .filter(|it| {
                it.find.look.shape > Shape::Fragment && it.find.look.size >= CLASSIC
                    || it.find.look.shape == Shape::Grid
            })
            .count();
        let has_grid = later.len() < MOST_REMARKS
            || likely * 2 >= sample.len()
            || sample.iter().any(|it| it.find.look.is_real);
        (is_dense && has_grid && !firsts.iter().any(is_code)).then(|| Listing {
            remarks: each,
            has_titles: each > 0 && top >= each,
            is_tight: later.iter().filter(is_spaced).count() * 2 <= later.len(),
            is_single: later.is_empty(),
            words: [&first.lead, &first.trailer].map(|it| words(&page.text[it.clone()]).count()),
        })
    }

    pub fn place(&self, page: &Page, titled: &Titled) -> Place {
        let is_among_words = titled.lead.len() + titled.trailer.len() > 0
            && self.listing.is_some_and(|it| it.is_single);
        let is_list = matches!(titled.find.content, Content::Tree(_));
        match self.listing {
            Some(_) if !titled.shares_line && !is_among_words && !is_list => Place::Record,
            _ if names::says_grid(titled.name(page)) => Place::Named,
            // `const [board, setBoard] = useState([`
            _ if titled.name.is_none()
                && titled.find.form == Form::NestedList
                && names::says_grid(&String::from_utf8_lossy(&page.text[titled.lead.clone()])) =>
            {
                Place::Named
            }
            _ => Place::Loose,
        }
    }
}
