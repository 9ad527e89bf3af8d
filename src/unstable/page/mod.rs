//! What the web page asks of the library: a request in JSON, and replies in JSON.
//!
//! `web/src/protocol.ts` has the same types for the other side.

mod board;
mod fault;
mod file;
mod rewrite;
mod sheet;
#[cfg(test)]
mod tests;
mod view;

use std::io::Read;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::report::json;
use crate::run::Settings;
use rewrite::Change;
use sheet::Sheet;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// What shows without a search. The one reply is a view.
    Glance(Sheet),
    /// Everything about a sheet. Each reply is a fuller view than the one before.
    Search(Sheet),
    /// Puts digits in a sheet's cells. The one reply is the new sheet.
    Change { sheet: Sheet, change: Change },
    /// Checks the host's file. The replies tell of its progress.
    File { name: String, expect: String },
}

/// What the browser lends to the library.
pub struct Host<'a> {
    pub clock: fn() -> Duration,
    /// The file that a request to check one is about.
    pub file: Box<dyn Read + Send + 'a>,
    pub reply: &'a mut (dyn FnMut(&str) + Send),
}

impl Host<'_> {
    fn send(&mut self, reply: &impl Serialize) {
        (self.reply)(&json::text(reply));
    }
}

/// Answers one request.
///
/// # Errors
/// If it is not a request. Whatever is wrong with a user's text or file is a reply instead.
pub fn serve(request: &str, mut host: Host<'_>) -> Result<(), String> {
    let mut settings = Settings { threads: 1, explain: false, ..Settings::default() };
    settings.limits.clock = host.clock;
    match serde_json::from_str(request).map_err(|error| error.to_string())? {
        Request::Glance(sheet) => host.send(&view::glance(&sheet, &settings)),
        Request::Search(sheet) => view::search(&sheet, &settings, &mut |view| host.send(&view)),
        Request::Change { sheet, change } => host.send(&rewrite::apply(sheet, &change)),
        Request::File { name, expect } => {
            settings.claim.expect =
                crate::Expect::from_name(&expect).ok_or("there is no such claim")?;
            file::check(&name, settings, host);
        }
    }
    Ok(())
}
