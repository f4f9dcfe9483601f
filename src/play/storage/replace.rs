//! Writing a file so that a reader, or a crash, sees either all the old content or all the new.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

const TEMPORARY: &str = ".tmp";
const MOST_LINKS: usize = 40;
/// On Windows a virus scanner holds a fresh file open for a moment, and meanwhile it cannot be replaced.
const RETRY_AFTER_MILLIS: [u64; 6] = [1, 4, 15, 50, 130, 300];

/// Writes a file, and forces it to the disk.
pub(crate) fn replace_file(path: &Path, content: &[u8]) -> io::Result<()> {
    let path = real_path(path);
    let draft = draft_beside(&path, content)?;
    draft.as_file().sync_all()?;
    put_in_place(draft, &path)?;
    sync_folder_of(&path);
    Ok(())
}

/// Where a path leads, even through links to a file that does not exist yet. Renaming over a link would
/// replace the link itself.
pub(super) fn real_path(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(target);
    }
    match (dunce::canonicalize(folder_of(&path)), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A hidden file that belongs to `path`: `.game.json.ENDING`.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let name: OsString = [".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref(), ending.as_ref()]
        .into_iter()
        .collect();
    path.with_file_name(name)
}

/// The new content under a temporary name. It is locked, which tells it from what a crash has left behind.
pub(super) fn draft_beside(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let existing = fs::symlink_metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let prefix = beside(path, "");
    let mut draft = tempfile::Builder::new()
        .prefix(prefix.file_name().unwrap_or_default())
        .suffix(TEMPORARY)
        .make_in(folder_of(path), |name| File::create_new(name))?;
    draft.as_file().try_lock().ok();
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

/// Renames a draft over `path`. On Unix the file stays locked for as long as it is open.
pub(super) fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<File> {
    // There a lock would keep readers out too.
    if cfg!(windows) {
        draft.as_file().unlock().ok();
    }
    rename(draft.path(), path)?;
    let (file, mut old_name) = draft.into_parts();
    old_name.disable_cleanup(true);
    Ok(file)
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let pauses = if cfg!(windows) { &RETRY_AFTER_MILLIS[..] } else { &[] };
    with_retries(pauses, || fs::rename(from, to))
}

fn with_retries(pauses_in_millis: &[u64], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for &pause in pauses_in_millis {
        match attempt() {
            Err(error) if error.kind() != ErrorKind::NotFound => thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    attempt()
}

/// Makes a rename last. Not every system can, and there the file's own sync must do.
pub(super) fn sync_folder_of(path: &Path) {
    File::open(folder_of(path)).and_then(|folder| folder.sync_all()).ok();
}

/// Removes the drafts of `path` that a killed program has left.
pub(super) fn remove_drafts_of(path: &Path) {
    let prefix = beside(path, "").file_name().unwrap_or_default().to_string_lossy().into_owned();
    remove_unlocked(folder_of(path), |name| name.starts_with(&prefix) && name.ends_with(TEMPORARY));
}

/// Removes the files with such a name that no running program holds.
pub(super) fn remove_unlocked(folder: &Path, is_leftover: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_file = || entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_leftover(&entry.file_name().to_string_lossy())
            && is_file()
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_held_for_a_moment_is_tried_again() {
        let held_for = |mut attempts: usize| {
            with_retries(&[0, 0], || {
                attempts = attempts.wrapping_sub(1);
                (attempts == usize::MAX).then_some(()).ok_or(ErrorKind::PermissionDenied.into())
            })
        };
        assert_eq!([0, 2, 3].map(|attempts| held_for(attempts).is_ok()), [true, true, false]);
    }
}
