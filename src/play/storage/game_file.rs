//! One game's file, which only one window holds at a time. The system ends the hold when the process ends,
//! however it ends, and nothing is left behind.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::replace::{beside, real_path, remove_drafts_of, rename, sync_folder_of};
use super::syncer::{self, Syncer};
use crate::formats::{Problems, Record};
use crate::job::Waker;

/// How another window says that it has shown this game's odds.
const REVIEWED: &str = "reviewed";

pub(super) struct GameFile {
    path: PathBuf,
    /// `None` where no lock can be had, as on a read-only disk, and on Unix before the file exists.
    lock: Option<File>,
    syncer: Syncer,
}

#[derive(Debug, thiserror::Error)]
#[error("this game is open in another window")]
pub(super) struct InUse;

impl From<InUse> for Problems {
    fn from(in_use: InUse) -> Self {
        Self::single(None, in_use)
    }
}

/// Locks the game's own file. Each save locks the next one before putting it in its place.
#[cfg(unix)]
fn lock(path: &Path) -> Result<Option<File>, InUse> {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    // Merely opening a pipe can block for ever.
    while path.is_file() {
        let Ok(file) = File::open(path) else { break };
        match file.try_lock() {
            Ok(()) if file.metadata().map(identity).ok() == fs::metadata(path).map(identity).ok() => {
                return Ok(Some(file));
            }
            Ok(()) => {}
            Err(fs::TryLockError::WouldBlock) => return Err(InUse),
            Err(fs::TryLockError::Error(_)) => break,
        }
    }
    Ok(None)
}

/// A lock on the game's own file would keep readers out too, so this holds one beside it.
#[cfg(windows)]
fn lock(path: &Path) -> Result<Option<File>, InUse> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(beside(path, "lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(InUse),
        opened => Ok(opened.ok()),
    }
}

impl GameFile {
    /// Takes a file over, whether it exists or not, and clears up after a program that was killed in it.
    pub(super) fn hold(path: &Path) -> Result<Self, InUse> {
        let path = real_path(path);
        let held = lock(&path)?;
        remove_drafts_of(&path);
        syncer::recover(&path);
        // That may have put another file in its place.
        drop(held);
        Ok(Self { lock: lock(&path)?, path, syncer: Syncer::default() })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn load(&self) -> Result<Record, Problems> {
        Record::load(&self.path)
    }

    pub(super) fn write(&mut self, record: &Record, waker: &Waker) -> io::Result<()> {
        let file = self.syncer.write(&self.path, &record.to_json()?, waker)?;
        if cfg!(unix) {
            self.lock = Some(file);
        }
        if record.contest.is_assisted() || record.contest.is_over() {
            fs::remove_file(beside(&self.path, REVIEWED)).ok();
        }
        Ok(())
    }

    /// Whether the last write has reached the disk, or `None` while it is on its way.
    pub(super) fn synced(&self) -> Option<Result<(), ErrorKind>> {
        self.syncer.outcome()
    }

    pub(super) fn wait_for_disk(&self) {
        self.syncer.wait();
    }

    pub(super) fn move_to(&mut self, path: &Path) -> io::Result<()> {
        self.wait_for_disk();
        rename(&self.path, path)?;
        self.path = real_path(path);
        sync_folder_of(&self.path);
        Ok(())
    }

    pub(super) fn remove(self) {
        self.wait_for_disk();
        fs::remove_file(&self.path).ok();
    }

    /// Leaves word for the window that holds a file.
    pub(super) fn report_review(path: &Path) {
        File::create(beside(&real_path(path), REVIEWED)).ok();
    }

    pub(super) fn was_reviewed(&self) -> bool {
        beside(&self.path, REVIEWED).exists()
    }
}

impl Drop for GameFile {
    fn drop(&mut self) {
        self.wait_for_disk();
    }
}
