//! Stands in for `folder.rs` in a browser, which has no folders and need not build what walks them.

use std::iter::{self, Empty};
use std::path::Path;

use super::input::Input;
use crate::read::InputError;

pub(super) struct Filter;

impl Filter {
    pub(super) fn new(_: bool, _: &[String]) -> Result<Self, InputError> {
        Ok(Self)
    }

    pub(super) fn files_under<'a>(self, folder: &Path) -> Empty<Input<'a>> {
        files_under(folder)
    }
}

pub(super) fn files_under<'a>(_: &Path) -> Empty<Input<'a>> {
    iter::empty()
}
