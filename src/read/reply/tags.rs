//! The marks with which a model sets its thinking and its answer apart.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr2_iter, memmem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TagMark {
    ThinkingStarts,
    ThinkingEnds,
    AnswerStarts,
    AnswerEnds,
}

const THINKING_TAGS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWER_TAGS: [&str; 3] = ["answer", "final_answer", "solution"];
/// The special tokens of models that use no tags.
const TOKENS: [(&str, TagMark); 6] = [
    ("[THINK]", TagMark::ThinkingStarts),
    ("[/THINK]", TagMark::ThinkingEnds),
    ("<|begin_of_thought|>", TagMark::ThinkingStarts),
    ("<|end_of_thought|>", TagMark::ThinkingEnds),
    ("<|channel|>analysis", TagMark::ThinkingStarts),
    ("<|channel|>final", TagMark::ThinkingEnds),
];
const BOX: &[u8] = b"\\boxed{";

/// Whether text has a mark that only a model's reply would have.
pub(crate) fn is_marked(text: &[u8]) -> bool {
    marks(text).next().is_some() || memmem::find(text, BOX).is_some()
}

fn marks(text: &[u8]) -> impl Iterator<Item = (TagMark, Range<usize>)> {
    memchr2_iter(b'<', b'[', text).filter_map(|at| {
        let (mark, length) = mark_at(&text[at..])?;
        Some((mark, at..at + length))
    })
}

fn mark_at(text: &[u8]) -> Option<(TagMark, usize)> {
    let (name, thinking, answer) = match text {
        [b'<', b'/', name @ ..] => (name, TagMark::ThinkingEnds, TagMark::AnswerEnds),
        [b'[', b'T' | b'/', ..] | [b'<', b'|', ..] => {
            let (token, mark) = TOKENS.iter().find(|it| text.starts_with(it.0.as_bytes()))?;
            return Some((*mark, token.len()));
        }
        [b'<', name @ ..] => (name, TagMark::ThinkingStarts, TagMark::AnswerStarts),
        _ => return None,
    };
    let is_named = |tag: &&str| {
        name.get(tag.len()) == Some(&b'>') && name[..tag.len()].eq_ignore_ascii_case(tag.as_bytes())
    };
    let (mark, tag) = (THINKING_TAGS.into_iter().find(is_named).map(|tag| (thinking, tag)))
        .or_else(|| ANSWER_TAGS.into_iter().find(is_named).map(|tag| (answer, tag)))?;
    Some((mark, text.len() - name.len() + tag.len() + 1))
}

/// A reply without its thinking. Offsets in `text` are those of the whole reply.
pub(super) struct Spoken<'a> {
    pub text: Cow<'a, [u8]>,
    pub range: Range<usize>,
    pub has_thinking: bool,
    /// The reply ends in the middle of its thinking.
    pub is_cut_off: bool,
}

/// Whether a prompt ends in thinking that the model is to go on with. Instructions mention the
/// tag too, but in the middle of a sentence or with its closing tag.
pub(super) fn opens_thinking(prompt: &[u8]) -> bool {
    let is_thinking =
        |(mark, _): &(TagMark, _)| matches!(mark, TagMark::ThinkingStarts | TagMark::ThinkingEnds);
    let Some((TagMark::ThinkingStarts, span)) = marks(prompt).filter(is_thinking).last() else {
        return false;
    };
    let (before, after) = (&prompt[..span.start], &prompt[span.end..]);
    let stands_alone = matches!(before, [.., b'\n' | b'>']) && matches!(after, [b'\n' | b'<', ..]);
    stands_alone || after.trim_ascii().is_empty()
}

pub(super) fn spoken(text: &[u8], starts_thinking: bool) -> Spoken<'_> {
    let (mut parts, mut start, mut is_thinking) = (Vec::new(), 0, starts_thinking);
    let mut opener: &[u8] = b"";
    for (mark, span) in marks(text) {
        // `<think>` may mention `</reasoning>`, which does not end it.
        let is_tag = |tag: &[u8]| tag.starts_with(b"<") && !tag.starts_with(b"<|");
        let tag = &text[span.clone()];
        let closes =
            || !is_tag(opener) || !is_tag(tag) || opener[1..].eq_ignore_ascii_case(&tag[2..]);
        match mark {
            TagMark::ThinkingStarts if !is_thinking => {
                parts.push(start..span.start);
                (opener, is_thinking) = (tag, true);
            }
            // With no opening tag, the chat template supplied it.
            TagMark::ThinkingEnds if !is_thinking || closes() => {
                (start, is_thinking) = (span.end, false)
            }
            _ => {}
        }
    }
    let is_cut_off = is_thinking;
    if !is_cut_off {
        parts.push(start..text.len());
    }
    parts.retain(|part| !text[part.clone()].trim_ascii().is_empty());
    let range = parts.first().zip(parts.last()).map_or(0..0, |(first, last)| first.start..last.end);
    let mut text = Cow::Borrowed(text);
    for pair in parts.windows(2) {
        text.to_mut()[pair[0].end..pair[1].start].fill(b'\n');
    }
    Spoken { text, range, has_thinking: start > 0 || is_cut_off, is_cut_off }
}

#[derive(Default)]
pub(super) struct AnswerBlocks {
    /// The inside of the last complete block.
    pub closed: Option<Range<usize>>,
    /// What follows a later tag that is never closed: it was cut off, or is only mentioned.
    pub unclosed: Option<Range<usize>>,
}

pub(super) fn answer_blocks(text: &[u8], within: Range<usize>) -> AnswerBlocks {
    let mut blocks = AnswerBlocks::default();
    for (mark, span) in marks(&text[within.clone()]) {
        if mark == TagMark::AnswerStarts {
            blocks.unclosed = Some(within.start + span.end..within.end);
        } else if let Some(open) = blocks.unclosed.take_if(|_| mark == TagMark::AnswerEnds) {
            blocks.closed = Some(open.start..within.start + span.start);
        }
    }
    blocks
}

/// The inside of the last `\boxed{}`, which runs to the end if it is never closed.
pub(super) fn last_box(text: &[u8], within: Range<usize>) -> Option<Range<usize>> {
    let is_box = |&at: &usize| text[within.start + at..within.end].starts_with(BOX);
    let start = within.start + memchr::memrchr_iter(b'\\', &text[within.clone()]).find(is_box)?;
    let (start, mut depth) = (start + BOX.len(), 1);
    let length = memchr2_iter(b'{', b'}', &text[start..within.end]).find(|&at| {
        depth += if text[start + at] == b'{' { 1 } else { -1_i64 };
        depth == 0
    });
    Some(start..length.map_or(within.end, |length| start + length))
}
