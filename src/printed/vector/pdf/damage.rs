//! Finds damage in a page's instructions, which the library would step over without a word.

use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::object::{Dict, Name, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

/// No program writes so many NULs between instructions, though each counts as a space.
const NULS: [u8; 8] = [0; 8];
/// Stands after the instructions, to show that they were read to their end.
const END: &[u8] = b"end";

/// Call this only once the page has been drawn, which bounds how often its forms are used.
pub(super) fn is_damaged(page: &Page) -> bool {
    match page.page_stream() {
        Some(content) => !is_sound(content, page.resources(), &mut Vec::new()),
        None => page.raw().contains_key(b"Contents"),
    }
}

/// `checked` holds the forms that need no second look.
fn is_sound<'a>(content: &[u8], resources: &Resources<'a>, checked: &mut Vec<Stream<'a>>) -> bool {
    let ended = [content, b"\n", END].concat();
    let mut instructions = TypedIter::new(&ended);
    let (mut may_be_unknown, mut has_picture, mut in_text) = (false, false, false);
    while let Some(instruction) = instructions.next() {
        match instruction {
            TypedInstruction::Fallback(name) if **name == *END => {
                return !in_text && (has_picture || memchr::memmem::find(content, &NULS).is_none());
            }
            TypedInstruction::Fallback(_) if !may_be_unknown => return false,
            TypedInstruction::BeginCompatibility(_) => may_be_unknown = true,
            TypedInstruction::EndCompatibility(_) => may_be_unknown = false,
            TypedInstruction::BeginText(_) => in_text = true,
            TypedInstruction::EndText(_) => in_text = false,
            TypedInstruction::InlineImage(_) => has_picture = true,
            TypedInstruction::XObject(name) => {
                let Some(object) = resources.get_x_object(name.0) else { return false };
                if !is_sound_object(object, resources, checked) {
                    return false;
                }
            }
            _ => {}
        }
    }
    false
}

fn is_sound_object<'a>(
    object: Stream<'a>,
    outer: &Resources<'a>,
    checked: &mut Vec<Stream<'a>>,
) -> bool {
    const MOST_FORMS: usize = 500;
    let is_form = object.dict().get::<Name>(b"Subtype").is_some_and(|it| *it == *b"Form");
    if !is_form
        || checked.len() > MOST_FORMS
        || checked.iter().any(|it| it.obj_id() == object.obj_id())
    {
        return true;
    }
    checked.push(object.clone());
    let own = object.dict().get::<Dict>(b"Resources").filter(|it| it.contains_key(b"XObject"));
    let own = own.map(Resources::new);
    object.decoded().is_ok_and(|it| is_sound(&it, own.as_ref().unwrap_or(outer), checked))
}
