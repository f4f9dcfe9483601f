//! One game's file, which only one window holds at a time.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::SavedGame;
use super::lock::{InUse, Lock};
use super::replace::{beside, real_path, replace_file};
use crate::formats::Problems;

/// How another window says that it has shown this game's odds.
const REVIEWED: &str = "reviewed";
/// Version 0.2 kept the save before the last under this ending, in case a power cut tore the last.
const SPARE: &str = "synced";

/// The file of a game that this window is playing.
pub(super) struct GameFile {
    path: PathBuf,
    _lock: Lock,
}

impl From<InUse> for Problems {
    fn from(InUse: InUse) -> Self {
        Self::single(None, "this game is open in another window")
    }
}

/// Reads a saved game, without holding it.
pub(crate) fn load_game(path: &Path) -> Result<SavedGame, Problems> {
    SavedGame::load(path).or_else(|problems| SavedGame::load(&beside(path, SPARE)).map_err(|_| problems))
}

impl GameFile {
    /// Takes a file over, whether it exists or not.
    pub(super) fn hold(path: &Path) -> Result<Self, InUse> {
        let path = real_path(path);
        Ok(Self { _lock: Lock::take(&path)?, path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn load(&self) -> Result<SavedGame, Problems> {
        load_game(&self.path)
    }

    pub(super) fn write(&self, record: &SavedGame) -> io::Result<()> {
        let contest = &record.contest;
        // Some disks have no locks, and a window of an earlier release takes a different one.
        let saved = SavedGame::load_with_unknown_keys(&self.path).ok();
        let earlier = saved.filter(|(saved, _)| saved.contest.started_millis() == contest.started_millis());
        if earlier.as_ref().is_some_and(|(saved, _)| !contest.continues(&saved.contest)) {
            return Err(io::Error::other("another window has played on in it"));
        }
        let unknown_keys = earlier.map(|(_, unknown_keys)| unknown_keys).unwrap_or_default();
        replace_file(&self.path, &record.to_json_with(&unknown_keys)?)?;
        fs::remove_file(beside(&self.path, SPARE)).ok();
        if contest.is_assisted() || contest.is_over() {
            fs::remove_file(beside(&self.path, REVIEWED)).ok();
        }
        Ok(())
    }

    pub(super) fn remove(&self) {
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
