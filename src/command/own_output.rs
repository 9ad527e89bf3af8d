//! Knowing the files that the command's own output goes to, so that it never reads them.

use std::path::Path;
use std::sync::LazyLock;

use same_file::Handle;

/// Standard output and standard error, where they are regular files.
static OUTPUTS: LazyLock<Vec<Handle>> = LazyLock::new(|| {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_file).collect()
});

pub(super) fn is_at(path: &Path) -> bool {
    // This is asked of every file in a folder, and its numbers cost less than opening it.
    #[cfg(unix)]
    let is_output = |file: std::fs::Metadata| {
        use std::os::unix::fs::MetadataExt;
        OUTPUTS.iter().any(|output| (output.dev(), output.ino()) == (file.dev(), file.ino()))
    };
    // Opening a pipe to look at it could block, or use it up.
    #[cfg(not(unix))]
    let is_output = |file: std::fs::Metadata| {
        file.is_file() && Handle::from_path(path).is_ok_and(|file| OUTPUTS.contains(&file))
    };
    !OUTPUTS.is_empty() && path.metadata().is_ok_and(is_output)
}

pub(super) fn is_standard_input() -> bool {
    Handle::stdin().is_ok_and(|file| OUTPUTS.contains(&file))
}
