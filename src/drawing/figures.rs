//! Marks put together as the eye does: a circle and the line that leaves it are one figure.

use super::board::{BoardLines, NEAR};
use super::strokes::{self, Stroke};
use crate::model::{Cell, Colour, DrawnShape, Mark, Outline, Point, Polyline};
use crate::rules::convention::ClueLook;
use crate::rules::notation::quoted;

/// A dot is no wider than this, and a bulb no narrower.
const WIDEST_DOT: f64 = 0.56;
/// A square at least this wide shades its cell.
const FILLS_CELL: f64 = 0.92;
/// The digits of a quadruple stand this near to its corner.
const IN_CORNER_CIRCLE: f64 = 0.34;
/// A little killer's number stands this near to the tail of its arrow.
const BESIDE_ARROW: f64 = 0.95;

#[derive(Clone, Debug)]
pub(super) struct Figure {
    pub look: ClueLook,
    pub colour: Colour,
    /// It is only an outline, so it may be called white too.
    pub is_hollow: bool,
    /// A line's branches, the areas of a shading, or else one list of cells.
    pub parts: Vec<Vec<Cell>>,
    /// How a puzzle file writes its place, where that is not its cells.
    pub place: Option<String>,
    pub text: String,
    /// It may well be only a part of another figure, so nothing need account for it.
    pub is_optional: bool,
}

impl Figure {
    pub(super) fn new(look: ClueLook, colour: Colour, parts: Vec<Vec<Cell>>) -> Self {
        let (place, text) = (None, String::new());
        Self { look, colour, is_hollow: false, parts, place, text, is_optional: false }
    }

    /// "the green line at r1c1"
    pub(super) fn describe(&self) -> String {
        let (colour, text) = (self.colour.name(), quoted(&self.text));
        let what = match self.look {
            ClueLook::Line | ClueLook::CircledEnds | ClueLook::DiamondEnds => {
                format!("{colour} line at")
            }
            ClueLook::Bulb => "line with a bulb at".into(),
            ClueLook::Arrow => "arrow at".into(),
            ClueLook::Diagonal => "diagonal line from".into(),
            ClueLook::Dot => format!("{colour} dot beside"),
            ClueLook::Sign => "sign beside".into(),
            ClueLook::Circle => "circle at".into(),
            ClueLook::Square => "square at".into(),
            ClueLook::Shading => format!("{colour} shading at"),
            ClueLook::Cage => "cage at".into(),
            ClueLook::Digits => format!("{text} at"),
            _ if self.text.is_empty() => "mark beside".into(),
            _ => format!("{text} beside"),
        };
        format!("the {what} {}", self.parts[0][0])
    }
}

/// A shape that covers the centres of one cell, or of a few in a line.
pub(super) struct CellFigure {
    pub cells: Vec<Cell>,
    pub shape: DrawnShape,
    /// A line starts or ends in it.
    pub is_used: bool,
}

impl CellFigure {
    pub(super) fn is_hollow(&self) -> bool {
        self.shape.fill.is_white()
    }

    pub(super) fn colour(&self) -> Colour {
        if self.is_hollow() { self.shape.border } else { self.shape.fill }
    }

    pub(super) fn is_small(&self) -> bool {
        self.shape.width < WIDEST_DOT
    }
}

struct Finder<'a> {
    board: BoardLines<'a>,
    figures: Vec<Figure>,
    /// The marks that are part of no figure, in words.
    strays: Vec<String>,
    texts: Vec<(Point, &'a str)>,
    tokens: Vec<CellFigure>,
    strokes: Vec<Stroke>,
}

/// The figures, and the marks that are none. `is_stated` says which looks the text speaks of.
pub(super) fn find(
    marks: &[Mark],
    board: BoardLines,
    is_stated: &dyn Fn(ClueLook) -> bool,
) -> (Vec<Figure>, Vec<String>) {
    let (figures, strays, texts, tokens, strokes) = Default::default();
    let mut finder = Finder { board, figures, strays, texts, tokens, strokes };
    // Editors draw a bulb once for each of its lines.
    let marks = marks.iter().enumerate().filter(|(at, mark)| !marks[..*at].contains(mark));
    let (marks, mut lines): (Vec<_>, _) = (marks.map(|it| it.1).collect(), Vec::new());
    for &mark in &marks {
        match mark {
            Mark::Text { centre, text } if !text.trim().is_empty() => {
                finder.texts.push((*centre, text.trim()))
            }
            Mark::Line(line) if line.points.len() > 1 && !line.colour.is_white() => {
                lines.push(line.clone())
            }
            _ => {}
        }
    }
    for mark in marks {
        match mark {
            Mark::Shape(shape) => finder.add_shape(shape),
            Mark::Cage { cells, text } if !cells.is_empty() => finder.add_cage(cells, text.trim()),
            _ => {}
        }
    }
    strokes::with_heads(lines).iter().for_each(|line| finder.add_line(line, is_stated));
    let strokes = std::mem::take(&mut finder.strokes);
    let (lines, loose) = strokes::figures(strokes, &mut finder.tokens, is_stated);
    finder.figures.extend(lines);
    finder.strays.extend(loose.iter().map(|start| format!("the arrow at {start}")));
    std::mem::take(&mut finder.tokens).into_iter().for_each(|token| finder.add_token(token));
    std::mem::take(&mut finder.texts).into_iter().for_each(|(at, text)| finder.add_text(at, text));
    for figure in finder.figures.iter_mut().filter(|it| it.look == ClueLook::Shading) {
        figure.parts = areas(&figure.parts.concat());
    }
    (finder.figures, finder.strays)
}

impl<'a> Finder<'a> {
    fn stray(&mut self, what: &str, point: Point) {
        self.strays.push(format!("the {what} {}", self.board.place(point)));
    }

    fn add(&mut self, look: ClueLook, colour: Colour, cells: &[Cell]) -> &mut Figure {
        self.figures.push(Figure::new(look, colour, vec![cells.to_vec()]));
        self.figures.last_mut().expect("one was just added")
    }

    fn take_texts(&mut self, is_wanted: impl Fn(Point) -> bool) -> Vec<&'a str> {
        self.texts.extract_if(.., |it| is_wanted(it.0)).map(|it| it.1).collect()
    }

    fn add_cage(&mut self, cells: &[Cell], text: &str) {
        let (board, first) = (self.board, cells.iter().min().copied());
        if let Some(&cell) = cells.iter().find(|&&it| board.0.find(it).is_none()) {
            return self.stray("cage", Point::centre_of(cell));
        }
        let is_total = |at: Point| {
            let is_in_corner = at.row.fract() < 0.5 - NEAR && at.column.fract() < 0.5 - NEAR / 2.0;
            text.is_empty() && board.cell_at(at) == first && is_in_corner
        };
        let text = [&[text][..], &self.take_texts(is_total)].concat().join(" ");
        self.add(ClueLook::Cage, Colour::BLACK, cells).text = text.trim().replace('?', "");
    }

    fn add_shape(&mut self, shape: &DrawnShape) {
        let DrawnShape { outline, centre, width, height, fill, border } = *shape;
        let is_unseen = fill.is_white() && border.is_white();
        let is_circle = outline == Outline::Round && (width - height).abs() < NEAR / 2.0;
        let has_text = self.texts.iter().any(|it| it.0.distance(centre) <= NEAR);
        let edge = self.board.edge(centre).filter(|_| is_circle && width <= WIDEST_DOT);
        let corner = self.board.corner(centre, NEAR).filter(|_| is_circle && width < FILLS_CELL);
        if let Some(pair) = edge.filter(|_| !(is_unseen && has_text)) {
            let text = self.take_texts(|at| at.distance(centre) <= NEAR).join(" ");
            let dot = self.add(ClueLook::Dot, fill, &pair);
            (dot.text, dot.is_optional) = (text, is_unseen);
        } else if is_unseen {
            // It only clears the ground for a text.
        } else if let Some(cell) = corner {
            let text = self.take_texts(|at| at.distance(centre) <= IN_CORNER_CIRCLE).concat();
            let digits = text.chars().filter(|it| !it.is_whitespace() && *it != ',');
            let digits: Vec<_> = digits.map(String::from).collect();
            self.add(ClueLook::Corner, fill, &[cell]).text = digits.join(" ");
        } else if let Some(cells) = self.covered(shape) {
            if outline == Outline::Square && width.min(height) >= FILLS_CELL && !fill.is_white() {
                let same = |it: &&mut Figure| it.look == ClueLook::Shading && it.colour == fill;
                match self.figures.iter_mut().find(same) {
                    Some(shading) => shading.parts.push(cells),
                    None => _ = self.add(ClueLook::Shading, fill, &cells),
                }
            } else if cells.len() < self.board.0.area() {
                self.tokens.push(CellFigure { cells, shape: shape.clone(), is_used: false });
            }
        } else {
            self.stray("shape", centre);
        }
    }

    /// The cells whose centres a shape covers, if it sits squarely on them.
    fn covered(&self, shape: &DrawnShape) -> Option<Vec<Cell>> {
        let count = |length: f64| (length - NEAR).ceil().max(1.0);
        let (rows, columns) = (count(shape.height), count(shape.width));
        (rows * columns <= self.board.0.area() as f64).then_some(())?;
        let (top, left) =
            (shape.centre.row - (rows - 1.0) / 2.0, shape.centre.column - (columns - 1.0) / 2.0);
        let cell = |at: usize| {
            let (down, right) = (at / columns as usize, at % columns as usize);
            self.board.centred(Point::new(top + down as f64, left + right as f64))
        };
        (0..(rows * columns) as usize).map(cell).collect()
    }

    fn add_line(&mut self, line: &Polyline, is_stated: &dyn Fn(ClueLook) -> bool) {
        /// The lines between cells are no wider than this.
        const THIN: f64 = 0.035;
        let Polyline { points, colour, has_head, width } = line;
        let may_stop_short = is_stated(ClueLook::Diagonal) && !is_stated(ClueLook::Line);
        let short = if may_stop_short { 0.5 + NEAR } else { 2.0 * NEAR };
        let is_furniture = |is_border: bool| colour.is_grey() && (is_border || *width <= THIN);
        if let Some(cells) = self.board.diagonal(points, short).filter(|_| !has_head) {
            self.add(ClueLook::Diagonal, *colour, &cells);
        } else if let Some(pair) = self.sign(line) {
            self.add(ClueLook::Sign, *colour, &[pair[0], pair[1]]);
        } else if let Some(path) = self.board.path(&from_its_circle(line)) {
            let ends = [points[0], points[points.len() - 1]];
            self.strokes.push(Stroke { path, ends, colour: *colour, has_head: *has_head });
        } else if self.add_outside_arrow(line).is_none()
            && !self.board.along_grid_lines(points).is_some_and(is_furniture)
        {
            self.stray(&format!("{} line", colour.name()), points[0]);
        }
    }

    /// The larger and the smaller cell, if a line is a `>` on their edge.
    fn sign(&self, line: &Polyline) -> Option<[Cell; 2]> {
        let [one, tip, other] = line.points[..] else { return None };
        let open = Point::among(&[one, other]);
        let [a, b] = self.board.edge(Point::among(&[open, tip]))?;
        let lead =
            |cell| open.distance(Point::centre_of(cell)) - tip.distance(Point::centre_of(cell));
        let is_pointed = strokes::is_small(line) && lead(a).abs() > open.distance(tip) / 2.0;
        is_pointed.then(|| if lead(b) > 0.0 { [a, b] } else { [b, a] })
    }

    fn add_outside_arrow(&mut self, line: &Polyline) -> Option<()> {
        let tail = line.points[0];
        let further = |a: &Point, b: &Point| a.distance(tail).total_cmp(&b.distance(tail));
        let tip = line.points.iter().copied().max_by(further)?;
        let (down, right) = (tip.row - tail.row, tip.column - tail.column);
        let is_slanted = down.abs().min(right.abs()) > down.abs().max(right.abs()) / 2.0;
        let is_arrow = line.has_head || line.points.len() > 2;
        (is_arrow && is_slanted && tail.distance(tip) < 1.5).then_some(())?;
        let ahead = |by: f64| {
            let middle = Point::among(&[tail, tip]);
            let corner = |at: f64, way: f64| if way > 0.0 { at.ceil() } else { at.floor() };
            let at = |at: f64, way: f64| corner(at, way) + by * way.signum();
            self.board.cell_at(Point::new(at(middle.row, down), at(middle.column, right)))
        };
        let first = ahead(0.5).filter(|_| ahead(-0.5).is_none())?;
        let numbers = self.texts.iter().enumerate().filter(|(_, (at, _))| {
            self.board.cell_at(*at).is_none() && at.distance(tail) <= BESIDE_ARROW
        });
        let nearest = numbers.min_by(|a, b| further(&a.1.0, &b.1.0)).map(|it| it.0);
        let text = nearest.map_or("", |at| self.texts.remove(at).1);
        let (down, right) =
            (if down > 0.0 { "down" } else { "up" }, if right > 0.0 { "right" } else { "left" });
        let arrow = self.add(ClueLook::OutsideArrow, line.colour, &[first]);
        (arrow.place, arrow.text) = (Some(format!("{first} {down}-{right}")), text.into());
        Some(())
    }

    fn add_token(&mut self, token: CellFigure) {
        let look = match (token.shape.outline, &token.cells[..]) {
            (Outline::Round, [_]) if token.is_hollow() || !token.is_used => ClueLook::Circle,
            (Outline::Square, [_]) => ClueLook::Square,
            _ if token.is_used => return,
            _ => return self.stray("shape", token.shape.centre),
        };
        // A spot of a line's own colour marks its middle.
        let is_under = |line: &Figure| {
            line.look == ClueLook::Line
                && line.colour.is_like(token.colour())
                && line.parts.iter().any(|path| path[path.len() / 2] == token.cells[0])
        };
        let is_optional = token.is_used || (token.is_small() && self.figures.iter().any(is_under));
        let figure = self.add(look, token.colour(), &token.cells);
        (figure.is_hollow, figure.is_optional) = (token.is_hollow(), is_optional);
    }

    fn add_text(&mut self, centre: Point, text: &str) {
        let (board, ink) = (self.board, Colour::BLACK);
        let figure = if let Some([a, b]) = board.edge(centre) {
            match (text, a.row() == b.row()) {
                (">" | "＞", true) | ("v" | "∨" | "˅" | "⌄", false) => {
                    self.add(ClueLook::Sign, ink, &[a, b])
                }
                ("<" | "＜", true) | ("^" | "∧" | "˄" | "⌃", false) => {
                    self.add(ClueLook::Sign, ink, &[b, a])
                }
                _ => self.add(ClueLook::Letter, ink, &[a, b]),
            }
        } else if let Some((side, cell)) = board.beside(centre) {
            let figure = self.add(ClueLook::Outside, ink, &[cell]);
            figure.place = Some(side);
            figure
        } else if let Some(cell) = board.centred(centre) {
            self.add(ClueLook::Digits, ink, &[cell])
        } else {
            return self.stray(&format!("text {}", quoted(text)), centre);
        };
        if figure.look != ClueLook::Sign {
            figure.text = text.into();
        }
    }
}

/// Cells in groups that are joined by their sides, each in reading order.
pub(super) fn areas(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let touch =
        |a: &Cell, b: &Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let mut cells = cells.to_vec();
    cells.sort_unstable();
    cells.dedup();
    let mut areas = strokes::groups(cells, touch);
    areas.iter_mut().for_each(|area| area.sort_unstable());
    areas
}

/// An arrow starts on the rim of its circle, which may be the cell's very edge.
fn from_its_circle(line: &Polyline) -> Vec<Point> {
    let mut points = line.points.clone();
    let (start, next) = (points[0], points[1]);
    if line.has_head {
        let back = |from: f64, to: f64| from + (from - to).clamp(-NEAR, NEAR);
        points[0] = Point::new(back(start.row, next.row), back(start.column, next.column));
    }
    points
}
