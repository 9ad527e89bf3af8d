//! What only the command and the bindings need. It is outside the promise of stability, and may
//! change in any release.

pub use crate::checker::{
    Asked, GivenCells, GivenValue, GridColumn, Question, Repeated, fault_bits, faults_of,
    plain_text_passes,
};
#[cfg(feature = "command")]
pub use crate::command::main as command;
pub use crate::editor::{
    Board, Change, Files, Overview, SampleFailure, ScreenFault, ScreenLadder, ScreenSearch, Sheet,
    SheetRecord, rules_named_in,
};
pub use crate::exam::step as exam_step;
pub use crate::explain::words::spell_out_first_cell;
pub use crate::model::{Advice, FrontEnd, Message, OptionName};
pub use crate::options::Options;
pub use crate::partial_build::{Module, require};
pub use crate::read::reply::names_a_rule;
pub use crate::read::{chat_prompt, chat_reply};
pub use crate::report::csv::{HEADER as CSV_HEADER, write as write_csv};
pub use crate::report::safe::line as printable;

#[cfg(feature = "pictures")]
pub use crate::printed::training_cells;
