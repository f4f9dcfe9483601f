//! Opening a saved game, and the file that `--record` names.
//!
//! A stored game and its `--record` file are one game. Opening either takes both, from whichever is further on.

use std::fs;
use std::path::{Path, PathBuf};

use super::game_file::{GameFile, load_game};
use super::lock::InUse;
use super::replace::{real_path, rename};
use super::saver::StoredGame;
use super::{SavedGame, Saver, Shelf, Store, Storing};
use crate::contest::Contest;
use crate::formats::Problems;
use crate::job::Waker;
use crate::text::printable_path;

/// A saved game, loaded to be played on.
pub(crate) struct OpenGame {
    pub record: SavedGame,
    pub saver: Saver,
}

/// Orders two saves of one game.
fn progress(SavedGame { contest, connection, .. }: &SavedGame) -> impl Ord + use<> {
    let messages = connection.as_ref().map(|it| it.channel.sent.len() + it.channel.received);
    (
        contest.game().turns().len(),
        contest.is_settled(),
        contest.is_over(),
        messages,
        contest.in_flight().is_some(),
    )
}

fn is_same_game(one: &SavedGame, other: &SavedGame) -> bool {
    one.contest.continues(&other.contest) || other.contest.continues(&one.contest)
}

/// The stored game that the file at `path` is the copy of.
fn stored_twin(store: &Store, record: &SavedGame, path: &Path) -> Option<PathBuf> {
    let prefix = format!("{}-", record.contest.started_millis());
    let is_twin = |stored: SavedGame| {
        let is_other_copy =
            |copy: &PathBuf| copy != path && SavedGame::load(copy).is_ok_and(|it| is_same_game(&it, &stored));
        is_same_game(&stored, record) && !stored.copy.as_ref().is_some_and(is_other_copy)
    };
    let mut stored = store.games(&[Shelf::Unfinished]).into_iter();
    stored.find(|path| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&prefix))
            && SavedGame::load(path).is_ok_and(is_twin)
    })
}

impl OpenGame {
    pub(crate) fn open(store: &Store, path: &Path) -> Result<Self, Problems> {
        // The hold comes first, so that the game cannot move on between reading it and taking it over.
        let file = GameFile::hold(path)?;
        let mut record = file.load()?;
        if record.contest.is_in_arena() {
            return Err(Problems::single(
                None,
                "no person plays in this game; use `battleship watch` or `review`",
            ));
        }
        let is_stored = file.path().parent() == Some(&real_path(&store.folder(Shelf::Unfinished)));
        let twin_path = if is_stored {
            record
                .copy
                .clone()
                .filter(|copy| SavedGame::load(copy).is_ok_and(|it| is_same_game(&it, &record)))
        } else {
            stored_twin(store, &record, file.path())
        };
        let twin = twin_path.as_deref().map(GameFile::hold).transpose()?;
        if let Some(mut other) = twin.as_ref().map(GameFile::load).transpose()? {
            if progress(&other) > progress(&record) {
                std::mem::swap(&mut record, &mut other);
            }
            if other.contest.is_assisted() {
                record.contest.mark_assisted();
            }
        }
        let (stored, file) = match (is_stored, twin) {
            (true, twin) => (Some(file), twin),
            (false, None) if record.contest.is_settled() => (None, None),
            (false, twin) => (twin, Some(file)),
        };
        let stored =
            stored.map(|file| StoredGame { file, store: store.clone(), storing: Storing::Everything });
        Ok(Self { record, saver: Saver::new(stored, file) })
    }

    fn save(mut self) -> Contest {
        self.saver.save(&self.record.contest, self.record.connection, &Waker::default());
        self.record.contest
    }
}

/// Loads a game to review it. The odds of one that is still on are help, so that marks it as assisted.
pub(crate) fn open_for_review(store: &Store, path: &Path) -> Result<Contest, Problems> {
    let mut contest = load_game(path)?.contest;
    if !contest.review_would_assist() {
        return Ok(contest);
    }
    contest.mark_assisted();
    let Ok(mut game) = OpenGame::open(store, path) else {
        GameFile::report_review(path);
        return Ok(contest);
    };
    if game.record.contest.review_would_assist() {
        game.record.contest.mark_assisted();
    }
    Ok(game.save())
}

/// Says why a new game cannot be saved in this file, before anyone has placed a ship.
pub(crate) fn check_record_file(path: &Path) -> Result<(), String> {
    let shown = printable_path(path);
    let file = GameFile::hold(path)
        .map_err(|InUse| format!("{shown} is open in another window; choose another name"))?;
    if fs::metadata(path).is_ok_and(|file| file.len() > 0) && file.load().is_err() {
        return Err(format!(
            "{shown} exists and is not a saved game that this can replace; choose another name"
        ));
    }
    Ok(())
}

/// Takes a file over for a new game. Also returns what the player should be told about that.
pub(super) fn take_record_file(path: &Path, store: &Store) -> (Option<GameFile>, Option<String>) {
    let shown = printable_path(path);
    let moved =
        |aside: PathBuf| format!("The unfinished game in {shown} is now in {}", printable_path(&aside));
    match set_aside(path, store).and_then(|aside| Ok((GameFile::hold(path)?, aside))) {
        Ok((file, aside)) => (Some(file), aside.map(moved)),
        Err(why) => (None, Some(format!("This game is not saved in {shown}: {why}"))),
    }
}

/// Moves an unfinished game out of a file that is about to be reused, and says where to.
fn set_aside(path: &Path, store: &Store) -> Result<Option<PathBuf>, Box<dyn std::error::Error>> {
    let file = GameFile::hold(path)?;
    if !file.load().is_ok_and(|record| !record.contest.is_settled()) {
        return Ok(None);
    }
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut names =
        (1..).map(|number: u64| file.path().with_file_name(format!("{stem}.unfinished-{number}.json")));
    let aside = names.find(|name| fs::symlink_metadata(name).is_err()).ok_or("there is no free name")?;
    rename(file.path(), &aside)?;
    // Its twin in the store must learn of the new name.
    if let Ok(game) = OpenGame::open(store, &aside)
        && game.saver.file_to_name().is_none()
    {
        game.save();
    }
    Ok(Some(aside))
}
