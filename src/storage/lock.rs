//! Keeps two windows from changing one file.
//!
//! The lock is on an empty file beside the real one, opened for writing. NFS grants a lock to no other kind of
//! descriptor, and SMB and Windows keep every reader out of a locked file. The system frees a lock however its
//! holder ends.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::replace::{beside, remove_drafts_of};

const ENDING: &str = "lock";
/// Another window needs a lock only for one write, unless it has been suspended in the middle of it.
const TRIES: usize = 500;
const PAUSE: Duration = Duration::from_millis(10);

/// The right to change a file, until it is dropped.
pub(super) struct Lock {
    path: PathBuf,
    /// It is `None` where no lock can be had, as on a read-only disk or a share without a lock service.
    file: Option<File>,
}

/// Another window holds the lock.
#[derive(Debug, thiserror::Error)]
#[error("it is open in another window")]
pub(super) struct InUse;

impl Lock {
    /// Locks a file, whether it exists or not, and clears up after a program that was killed while writing it.
    pub(super) fn take(guarded: &Path) -> Result<Self, InUse> {
        let path = beside(guarded, ENDING);
        let file = open_locked(&path)?;
        if file.is_some() {
            remove_drafts_of(guarded);
        }
        Ok(Self { path, file })
    }

    /// Takes the lock of a file that other windows hold only for a moment.
    pub(super) fn wait_for(guarded: &Path) -> Result<Self, InUse> {
        (0..TRIES).find_map(|_| Self::take(guarded).inspect_err(|_| thread::sleep(PAUSE)).ok()).ok_or(InUse)
    }

    /// Removes the locks, and the drafts, that killed programs have left in a folder.
    pub(super) fn clear_stale(folder: &Path) {
        for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let guarded = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix('.'));
            if let Some(name) = guarded.filter(|_| path.extension().is_some_and(|it| it == ENDING)) {
                Self::take(&folder.join(name)).ok();
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.file.is_some() {
            fs::remove_file(&self.path).ok();
        }
    }
}

#[cfg(unix)]
fn open_locked(path: &Path) -> Result<Option<File>, InUse> {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    // A holder removes the file as it leaves, so the one that was opened may no longer be the lock.
    for _ in 0..TRIES {
        let is_new = !path.exists();
        let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let Ok(file) = opened else { break };
        match file.try_lock() {
            Ok(()) if file.metadata().map(identity).ok() == fs::metadata(path).map(identity).ok() => {
                return Ok(Some(file));
            }
            Ok(()) => {}
            Err(fs::TryLockError::WouldBlock) => return Err(InUse),
            Err(fs::TryLockError::Error(_)) => {
                // One that was there already may be held by a window whose lock did work.
                is_new.then(|| fs::remove_file(path));
                break;
            }
        }
    }
    Ok(None)
}

#[cfg(windows)]
fn open_locked(path: &Path) -> Result<Option<File>, InUse> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    match File::options().write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(InUse),
        opened => Ok(opened.ok()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_keeps_a_second_holder_out_and_leaves_the_file_itself_alone() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("game.json");
        fs::write(&path, "{}").unwrap();
        let lock = Lock::take(&path).unwrap();
        assert!(Lock::take(&path).is_err());
        assert!(File::open(&path).unwrap().try_lock().is_ok(), "SMB would keep its readers out");
        assert!(lock.file.as_ref().unwrap().set_len(0).is_ok(), "NFS needs it open for writing");
        drop(lock);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
