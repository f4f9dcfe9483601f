//! Logic puzzles as they are played and kept: those under way, and the days that are solved.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::calendar::{Calendar, day_name};
use crate::engine::Squares;
use crate::formats::{read_puzzle, write_puzzle};
use crate::logic::{Attempt, Grade, Hint, Marks, Puzzle, grade_of_day, puzzle_of_day};
use crate::storage::{DataFile, Store};
use crate::text::{ShareSymbols, counted, excerpt};

/// A longer time between two moves is a break, and counts as this.
const LONGEST_THOUGHT: Duration = Duration::from_secs(300);
/// The lines to share show the way through a puzzle in this many stages.
const STAGES: usize = 10;

/// What a puzzle has cost.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Effort {
    seconds: f32,
    /// The stage at which each hint was taken.
    hints: Vec<usize>,
}

/// A puzzle that was left unsolved.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Unsolved {
    title: String,
    /// As in a puzzle file.
    puzzle: String,
    ships: Vec<String>,
    water: Vec<String>,
    effort: Effort,
}

/// All that is kept of the puzzles.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct KeptPuzzles {
    /// The latest is last.
    pub under_way: Vec<Unsolved>,
    days: BTreeMap<Date, Effort>,
    pub solved: u32,
}

impl DataFile for KeptPuzzles {
    const FILE: &str = "logic.json";
    const VERSION: u32 = 1;
}

impl Calendar for KeptPuzzles {
    fn entry(&self, date: Date) -> Option<String> {
        self.days.get(&date).map(|effort| format!("{}m", (effort.seconds / 60.0).ceil().clamp(1.0, 99.0)))
    }

    fn first_day(&self) -> Option<Date> {
        self.days.keys().next().copied()
    }
}

impl KeptPuzzles {
    pub(crate) fn is_new(&self) -> bool {
        self.solved == 0 && self.under_way.is_empty()
    }
}

impl Unsolved {
    fn marks(&self, puzzle: &Puzzle) -> Marks {
        let squares = |names: &[String]| names.iter().flat_map(|it| puzzle.rules.parse_square(it)).collect();
        Marks { ships: squares(&self.ships), water: squares(&self.water) }
    }

    pub(crate) fn title(&self) -> String {
        excerpt(&self.title, 60)
    }
}

/// Which puzzle to play.
#[derive(Debug, Clone)]
pub(crate) enum Source {
    Lesson,
    Day(Date),
    Made {
        grade: Grade,
        size: u8,
        seed: u64,
    },
    /// With the name of its file.
    File(String, Puzzle),
    Left(Unsolved),
}

impl Source {
    pub(crate) fn made(grade: Grade, size: u8, seed: Option<u64>) -> Self {
        Self::Made { grade, size, seed: seed.unwrap_or_else(super::short_seed) }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Lesson => "Your first puzzle".into(),
            Self::Day(date) => format!("Logic {}, {}", day_name(*date), grade_of_day(*date).0),
            Self::Made { grade, size, seed } => format!("Logic {size}x{size} {grade}, seed {seed}"),
            Self::File(name, _) => format!("Logic, {name}"),
            Self::Left(unsolved) => unsolved.title(),
        }
    }

    /// This can be slow.
    pub(crate) fn puzzle(&self) -> Result<Puzzle, String> {
        let text = match self {
            Self::Day(date) => return Ok(puzzle_of_day(*date)),
            Self::Made { grade, size, seed } => return Ok(grade.make(*size, *seed)),
            Self::File(_, puzzle) => return Ok(puzzle.clone()),
            Self::Lesson => include_str!("../../assets/first-puzzle.txt"),
            Self::Left(unsolved) => &unsolved.puzzle,
        };
        read_puzzle(text.as_bytes()).map_err(|_| "that puzzle is damaged, and is left as found".into())
    }
}

/// A puzzle that is being played, and saved at every move.
pub(crate) struct Sitting {
    attempt: Attempt,
    pub title: String,
    pub is_lesson: bool,
    /// The day that it counts for, if it is the puzzle of the day on which it was opened.
    pub day: Option<Date>,
    /// The hint that is on show. A lesson always has one.
    pub hint: Option<Hint>,
    pub kept: KeptPuzzles,
    /// What the player should know about saving, until they have been told.
    pub trouble: Option<String>,
    effort: Effort,
    last_move: Option<Instant>,
    /// The marks that this window last saw stored, which tells when another has moved.
    stored: Option<Marks>,
    store: Store,
}

impl Sitting {
    /// Goes on from where this puzzle was left, however it is come by. This can be slow.
    pub(crate) fn open(store: &Store, source: &Source, today: Date) -> Result<Self, String> {
        let mut attempt = Attempt::new(source.puzzle()?)?;
        let (kept, trouble) = match store.read::<KeptPuzzles>() {
            Ok(kept) => (kept, None),
            Err(why) => (KeptPuzzles::default(), Some(format!("nothing is saved, because {why}"))),
        };
        let is_todays = match source {
            Source::Day(date) => *date == today,
            _ => attempt.puzzle == puzzle_of_day(today),
        };
        let text = write_puzzle(&attempt.puzzle);
        let mut effort = Effort::default();
        if let Some(spent) = kept.days.get(&today).filter(|_| is_todays && matches!(source, Source::Day(_))) {
            attempt.restore(attempt.solution());
            effort = spent.clone();
        } else if let Some(unsolved) = kept.under_way.iter().find(|unsolved| unsolved.puzzle == text) {
            attempt.restore(unsolved.marks(&attempt.puzzle));
            effort = unsolved.effort.clone();
        }
        let stored = kept
            .under_way
            .iter()
            .find(|unsolved| unsolved.puzzle == text)
            .map(|it| it.marks(&attempt.puzzle));
        let is_lesson = matches!(source, Source::Lesson);
        Ok(Self {
            hint: attempt.hint().filter(|_| is_lesson),
            attempt,
            title: source.title(),
            is_lesson,
            day: is_todays.then_some(today),
            kept,
            trouble,
            effort,
            last_move: None,
            stored,
            store: store.clone(),
        })
    }

    pub(crate) fn attempt(&self) -> &Attempt {
        &self.attempt
    }

    /// The first call starts the clock.
    pub(crate) fn keep_time(&mut self, now: Instant) {
        let thought = now.saturating_duration_since(self.last_move.replace(now).unwrap_or(now));
        self.effort.seconds =
            (self.effort.seconds + thought.min(LONGEST_THOUGHT).as_secs_f32()).min(f32::MAX);
    }

    pub(crate) fn play(
        &mut self,
        now: Instant,
        change: impl FnOnce(&mut Attempt) -> Result<(), String>,
    ) -> Result<(), String> {
        let before = self.attempt.position().marks;
        change(&mut self.attempt)?;
        // A hint stays while it is being followed square by square, but its reason may rest on any earlier mark.
        let position = self.attempt.position();
        let stands =
            before.ships.is_within(position.marks.ships) && before.water.is_within(position.marks.water);
        let is_open = |hint: &Hint| {
            stands && matches!(hint, Hint::Step(_)) && hint.squares().intersects(position.unknown)
        };
        self.hint = if self.is_lesson { self.attempt.hint() } else { self.hint.filter(is_open) };
        self.save(now);
        Ok(())
    }

    /// Shows a hint, or fills in the one that is on show.
    pub(crate) fn help(&mut self, now: Instant) {
        let due = self.attempt.hint();
        let is_overtaken = matches!((self.hint, due), (Some(Hint::Step(_)), Some(Hint::Mistake(_))));
        match self.hint.take() {
            Some(hint) if !is_overtaken => {
                self.attempt.follow(hint);
                self.hint = self.attempt.hint().filter(|_| self.is_lesson);
            }
            _ => {
                self.hint = due;
                let marked = self.attempt.position().marks.squares().len();
                self.effort
                    .hints
                    .push((STAGES * marked / self.attempt.puzzle.board().area()).min(STAGES - 1));
            }
        }
        self.save(now);
    }

    fn save(&mut self, now: Instant) {
        self.keep_time(now);
        let puzzle = &self.attempt.puzzle;
        let marks = self.attempt.position().marks;
        let names = |squares: Squares| squares.iter().map(|it| puzzle.rules.square_name(it)).collect();
        let unsolved = Unsolved {
            title: self.title.clone(),
            puzzle: write_puzzle(puzzle),
            ships: names(marks.ships),
            water: names(marks.water),
            effort: self.effort.clone(),
        };
        let saved = self.store.change(|kept: &mut KeptPuzzles| {
            let theirs = kept
                .under_way
                .iter()
                .find(|other| other.puzzle == unsolved.puzzle)
                .map(|it| it.marks(puzzle));
            if theirs.is_some() && theirs != self.stored && !self.attempt.is_solved() {
                return theirs;
            }
            kept.under_way.retain(|other| other.puzzle != unsolved.puzzle);
            if self.attempt.is_solved() {
                kept.solved = kept.solved.saturating_add(1);
                self.day.map(|day| kept.days.entry(day).or_insert(unsolved.effort));
            } else if !self.is_lesson {
                kept.under_way.push(unsolved);
            }
            self.kept.days.clone_from(&kept.days);
            None
        });
        match saved {
            Ok(None) => self.stored = Some(marks),
            Ok(Some(theirs)) => {
                self.attempt.start_over();
                self.attempt.restore(theirs);
                (self.stored, self.hint) = (Some(theirs), None);
                self.trouble =
                    Some("this puzzle has gone on in another window; undo brings your marks back".into());
            }
            Err(why) => self.trouble = Some(why),
        }
    }

    /// Such as "4:07, 2 hints".
    pub(crate) fn effort(&self) -> String {
        let seconds = self.effort.seconds as u32;
        let hints = Some(self.effort.hints.len())
            .filter(|&it| it > 0)
            .map_or("no hints".into(), |it| counted(it, "hint"));
        format!("{}:{:02}, {hints}", seconds / 60, seconds % 60)
    }

    /// The squares show how far through the puzzle each hint was taken.
    pub(crate) fn to_share(&self, symbols: ShareSymbols) -> String {
        let mark = |stage| {
            symbols.choose(if self.effort.hints.contains(&stage) { ['🟨', '?'] } else { ['🟩', '#'] })
        };
        let streak = self.day.map(|day| format!(", streak {}", self.kept.streak(day))).unwrap_or_default();
        let stages: String = (0..STAGES).map(mark).collect();
        format!("Battleship {}\n{}{streak}\n{stages}", self.title, self.effort())
    }
}
