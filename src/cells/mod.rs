//! The one place where cells, from any format, become an [`Entry`].

mod alphabet;
pub(crate) mod flag;
pub(crate) mod regions;
mod sketch;
mod square;
mod token;
pub(crate) mod tokens;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use alphabet::{Alphabet, SymbolTally};
pub(crate) use sketch::Sketch;
pub(crate) use square::{Misfit, commonest, rounded_to_a_float};
pub(crate) use token::{Token, is_blank_mark, is_blank_sign, plain_char, shortened};

use tokens::Histogram;

use crate::io::input::{InputError, ReadOptions, Variant};
use crate::io::pieces::{Frame, Output};
use crate::model::{Attempt, BLANK, BoxShape, Entry, Layout, OUT_OF_RANGE, Stray, Symbols};

pub(crate) const MINUS_ONE_IS_BLANK: &str = "-1 is read as a blank, since there is no 0";
pub(crate) const ZERO_AFTER_MINUS_ONE: &str = "-1 was read as a blank, but a later grid has 0, \
    which makes -1 out of range; write every blank the same way";
const SIGNS_ARE_BLANK: &str = "`@`, `&` and `$` are read as blanks";
const LETTER_O: &str =
    "the letter O stands in several cells; write a blank as the digit 0 or a dot";

/// Something meant as a grid, cut into cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    pub tokens: Vec<Token>,
    /// The number of tokens in each row. Empty if the cells were written as one run.
    pub rows: Vec<usize>,
    /// The box shape, where the input shows it.
    pub boxes: Option<BoxShape>,
    /// Each cell had an item or a field to itself, as a model's tokens do.
    pub is_listed: bool,
}

impl Cells {
    /// One character for each cell, with no rows.
    pub(crate) fn of_run(text: &str) -> Self {
        Self { tokens: text.chars().map(Token::from).collect(), ..Self::default() }
    }

    pub(crate) fn push_row(&mut self, row: impl IntoIterator<Item = Token>) {
        let before = self.tokens.len();
        self.tokens.extend(row);
        self.rows.push(self.tokens.len() - before);
    }
}

/// Reads the grids of one input, and remembers what they show of its habits.
///
/// A grid can be read alone. Where an input's head is at hand, read its grids once
/// and call [`GridReader::settle`]: its size and symbols then decide doubtful grids. A settled
/// reader is cheap to clone, and a clone for each record keeps records apart from each other.
#[derive(Clone, Debug)]
pub(crate) struct GridReader {
    options: Arc<ReadOptions>,
    /// The symbols in the first grids, by size.
    tallies: Arc<BTreeMap<usize, SymbolTally>>,
    /// The numbers in those of them that were lists.
    listed: Arc<Histogram>,
    is_settled: bool,
    usual_size: Option<usize>,
    has_zero: bool,
    minus_one_was_blank: bool,
    last_blank: Option<Arc<(usize, Option<BoxShape>, Entry)>>,
    notes: Vec<&'static str>,
}

impl GridReader {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self {
            options: Arc::new(options.clone()),
            tallies: Arc::default(),
            listed: Arc::default(),
            is_settled: false,
            usual_size: None,
            has_zero: false,
            minus_one_was_blank: false,
            last_blank: None,
            notes: Vec::new(),
        }
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// A reader with the same options, which has seen no grid.
    pub(crate) fn without_habits(&self) -> Self {
        Self {
            is_settled: true,
            usual_size: None,
            tallies: Arc::default(),
            has_zero: false,
            minus_one_was_blank: false,
            ..self.clone()
        }
    }

    /// The same reader under other options.
    pub(crate) fn under(&self, options: ReadOptions) -> Self {
        Self { options: Arc::new(options), last_blank: None, ..self.clone() }
    }

    /// Whether the first grids had -1 for a blank, which any 0 would contradict.
    pub(crate) fn has_minus_one(&self) -> bool {
        self.minus_one_was_blank
    }

    /// The error for first grids whose numbers may not be the digits that they seem.
    pub(crate) fn doubt(&self) -> Option<InputError> {
        let size = self.usual_size.filter(|_| self.options.tokens.is_none())?;
        let zero_doubt =
            || self.tallies[&size].zero_doubt(size).filter(|_| self.options.symbols.is_none());
        self.listed.token_doubt(size).or_else(zero_doubt)
    }

    /// The size of the first grids, if there were several and at most one had another.
    pub(crate) fn only_size(&self) -> Option<usize> {
        let all: usize = self.tallies.values().map(|tally| tally.grids).sum();
        self.usual_size.filter(|size| self.tallies[size].grids >= (all - 1).max(2))
    }

    /// Takes the grids that were read so far as usual.
    pub(crate) fn settle(&mut self) {
        let commonest = self.tallies.iter().max_by_key(|&(&size, tally)| (tally.grids, size == 9));
        self.usual_size = commonest.map(|(&size, _)| size);
        self.is_settled = true;
        self.minus_one_was_blank &= !self.has_zero;
        self.notes.clear();
    }

    /// The size that the options demand.
    pub(crate) fn stated_size(&self) -> Option<usize> {
        let symbols = self.options.symbols.as_ref().map(|symbols| symbols.chars().count());
        self.options.size.or(self.options.box_shape.map(BoxShape::size)).or(symbols)
    }

    /// The size that the options demand, or else that most of the first grids had.
    pub(crate) fn expected_size(&self) -> Option<usize> {
        self.stated_size().or(self.usual_size)
    }

    pub(crate) fn entry(&mut self, cells: &Cells) -> Result<Entry, Misfit> {
        if cells.is_listed && !self.is_settled {
            let listed = Arc::make_mut(&mut self.listed);
            cells.tokens.iter().filter_map(Token::number).for_each(|number| listed.add(number));
        }
        let cells = &*self.untokenized(cells);
        let is_samurai = self.options.variants.contains(&Variant::Samurai);
        let stated = self.stated_size().or(is_samurai.then_some(9));
        let size = stated.unwrap_or_else(|| self.size_of(cells));
        if !is_samurai {
            square::fit(cells, size)?;
        }
        square::supported(size)?;
        let mut entry = self.blank_entry(size, cells.boxes)?;
        let tokens = laid_out(cells, &entry.puzzle.layout)?;
        let alphabet = self.alphabet(&tokens, size);
        (entry.puzzle.givens, entry.strays) = self.values(&tokens, &alphabet, size);
        if entry.strays.iter().filter(|stray| stray.text.eq_ignore_ascii_case("o")).count() > 2 {
            return Err(LETTER_O.to_owned().into());
        }
        entry.symbols = alphabet.symbols(size);
        if !self.is_settled {
            Arc::make_mut(&mut self.tallies).entry(size).or_default().add(&tokens);
        }
        if matches!(alphabet, Alphabet::FromZero(_)) && size <= 9 {
            self.note("the digits count from 0, since the blanks are written otherwise");
        }
        Ok(entry)
    }

    /// Reads an answer in the size and symbols of its puzzle.
    pub(crate) fn attempt(&mut self, cells: &Cells, puzzle: &Entry) -> Result<Attempt, Misfit> {
        let (layout, cells) = (&puzzle.puzzle.layout, &*self.untokenized(cells));
        let size = layout.size();
        let tokens = laid_out(cells, layout).map_err(|misfit| Misfit {
            cause: misfit.cause.after(format!("the answer is not a {size}x{size} grid: ")),
            ..misfit
        })?;
        // A sparse puzzle may not have shown which alphabet it is in, so the answer has a say.
        let own = SymbolTally::of(&tokens).alphabet(size);
        let alphabet = match (&puzzle.symbols, own) {
            (Symbols::Numbers, own @ Alphabet::FromOne(_)) => own,
            (Symbols::Numbers, own @ Alphabet::Letters(_)) if size > 9 => own,
            (Symbols::Numbers, _) => Alphabet::Numbers,
            (Symbols::Alphabet(symbols), Alphabet::Numbers)
                if size > 9 && symbols.first() == Some(&'1') =>
            {
                Alphabet::Numbers
            }
            (Symbols::Alphabet(symbols), _) => Alphabet::Given(symbols.clone()),
        };
        let (values, strays) = self.values(&tokens, &alphabet, size);
        Ok(Attempt { values, strays, in_progress: false })
    }

    /// An entry with no givens, under `--box` and `--variant`. `shown` is the input's box shape.
    pub(crate) fn blank_entry(
        &mut self,
        size: usize,
        shown: Option<BoxShape>,
    ) -> Result<Entry, Misfit> {
        let boxes = self.options.box_shape.or(shown.filter(|shape| shape.size() == size));
        if let Some((last_size, last_boxes, entry)) = self.last_blank.as_deref()
            && (*last_size, *last_boxes) == (size, boxes)
        {
            return Ok(entry.clone());
        }
        square::supported(size)?;
        let mut entry = Entry::new(flag::blank_puzzle(size, boxes, &self.options.variants)?);
        entry.boxes_assumed = boxes.is_none();
        self.last_blank = Some(Arc::new((size, boxes, entry.clone())));
        Ok(entry)
    }

    /// After [`GridReader::settle`]: the frame of the input's usual grids, written a byte a cell.
    /// Any run that fits it is read by [`GridReader::entry`] just as the frame says.
    pub(crate) fn frame(&self) -> Option<Frame> {
        let size = self.usual_size.filter(|_| !self.minus_one_was_blank)?;
        let alphabet = self.usual_alphabet(size)?;
        let encoding = alphabet.encoding(size, self.tallies.get(&size)?)?;
        let mut blank = self.clone().blank_entry(size, None).ok()?;
        blank.symbols = alphabet.symbols(size);
        (blank.puzzle.givens.len() == size * size).then_some(Frame { blank, encoding })
    }

    /// Says something to the user, once.
    pub(crate) fn note(&mut self, note: &'static str) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Hands over new notes, and the doubt if the input has contradicted itself. Call it after
    /// reading a record and before handing that record on.
    pub(crate) fn report(&mut self, out: &mut Output) -> Result<(), InputError> {
        if self.has_zero && self.minus_one_was_blank {
            return Err(InputError::new(ZERO_AFTER_MINUS_ONE));
        }
        self.notes.drain(..).for_each(|note| out.note(note));
        Ok(())
    }

    fn untokenized<'a>(&self, cells: &'a Cells) -> Cow<'a, Cells> {
        let mut cells = Cow::Borrowed(cells);
        if let Some(kind) = self.options.tokens.filter(|_| cells.is_listed) {
            tokens::untokenize(&mut cells.to_mut().tokens, kind);
        }
        cells
    }

    /// A run that is cut short may happen to be a smaller square, as 64 of 81 cells are.
    fn size_of(&self, cells: &Cells) -> usize {
        let size = square::intended_size(cells, self.usual_size);
        let Some(usual) = self.usual_size.filter(|&usual| usual > size && cells.rows.is_empty())
        else {
            return size;
        };
        let grids = |size| self.tallies.get(&size).map_or(0, |tally| tally.grids);
        let is_lone_neighbour = size + 1 == usual && grids(usual) > 2 * grids(size).max(1);
        let strays = |size| {
            let alphabet = SymbolTally::of(&cells.tokens).alphabet(size);
            cells.tokens.iter().filter(|token| alphabet.value(token, size) == OUT_OF_RANGE).count()
        };
        if is_lone_neighbour || strays(size) > strays(usual) { usual } else { size }
    }

    fn usual_alphabet(&self, size: usize) -> Option<Alphabet> {
        match &self.options.symbols {
            Some(symbols) => Some(Alphabet::Given(symbols.chars().map(plain_char).collect())),
            None if self.is_settled => Some(self.tallies.get(&size)?.alphabet(size)),
            None => None,
        }
    }

    /// The input's usual alphabet if the grid keeps to it, or else the grid's own.
    fn alphabet(&self, tokens: &[Token], size: usize) -> Alphabet {
        let own = || SymbolTally::of(tokens).alphabet(size);
        let Some(usual) = self.usual_alphabet(size) else { return own() };
        let had_zero = self.tallies.get(&size).is_some_and(|tally| tally.count(b'0') > 0);
        let departs = |token: &Token| {
            let is_new_zero = size > 9 && !had_zero && *token == Token::Char('0');
            is_new_zero || usual.value(token, size) == OUT_OF_RANGE
        };
        let is_stated = matches!(usual, Alphabet::Given(_));
        if !is_stated && tokens.iter().any(departs) { own() } else { usual }
    }

    fn values(
        &mut self,
        tokens: &[Token],
        alphabet: &Alphabet,
        size: usize,
    ) -> (Vec<u8>, Vec<Stray>) {
        self.has_zero = self.has_zero || tokens.contains(&Token::Char('0'));
        let mut values: Vec<u8> = tokens.iter().map(|token| alphabet.value(token, size)).collect();
        let mut strays = Vec::new();
        for (cell, token) in tokens.iter().enumerate() {
            if *token == Token::Number(-1) && !self.has_zero {
                self.minus_one_was_blank = true;
                self.note(MINUS_ONE_IS_BLANK);
                values[cell] = BLANK;
            } else if values[cell] == OUT_OF_RANGE
                && matches!(*token, Token::Char(it) if is_blank_sign(it))
            {
                self.note(SIGNS_ARE_BLANK);
                values[cell] = BLANK;
            } else if values[cell] == OUT_OF_RANGE {
                strays.push(Stray { cell, text: token.to_string() });
            }
        }
        (values, strays)
    }
}

/// A token for each cell of the layout's area. Holes, as in a samurai, may be left out.
fn laid_out<'a>(cells: &'a Cells, layout: &Layout) -> Result<Cow<'a, [Token]>, Misfit> {
    let is_plain = layout.rows() == layout.size();
    if is_plain {
        return square::fit(cells, layout.rows()).map(|()| cells.tokens.as_slice().into());
    }
    let mut tokens = vec![Token::Empty; layout.area()];
    if cells.tokens.len() == layout.cells().count() {
        for (cell, token) in layout.cells().zip(&cells.tokens) {
            tokens[cell] = token.clone();
        }
    } else {
        square::fit(cells, layout.rows())?;
        for cell in layout.cells() {
            tokens[cell] = cells.tokens[cell].clone();
        }
    }
    Ok(tokens.into())
}
