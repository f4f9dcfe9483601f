//! The daily fleet as it is played and kept: one scored try a day, and a streak.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::calendar::{Calendar, day_name};
use super::quest::{NotFired, Quest};
use crate::coach::{Hunt, fleet_of_day};
use crate::engine::{Shot, Square};
use crate::storage::{DataFile, Store};
use crate::text::{ShareSymbols, counted, percent};

/// A change of time zone can bring back a date that is this many days past.
const DAYS_THAT_CAN_RETURN: i32 = 2;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Try {
    squares: Vec<String>,
    is_done: bool,
    /// Whether the fleet was fired at in practice first, so that the day can have no score.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    was_seen_early: bool,
}

/// The scored tries.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scores(BTreeMap<Date, Try>);

impl DataFile for Scores {
    const FILE: &str = "daily.json";
    const VERSION: u32 = 1;
}

impl Scores {
    pub(crate) fn read(store: &Store) -> Result<Self, String> {
        store.read()
    }

    /// One that cannot be read is empty here. [`DailyTry::open`] tells the player why.
    pub(crate) fn load(store: &Store) -> Self {
        Self::read(store).unwrap_or_default()
    }

    /// The shots in which that day's fleet was sunk, if it was.
    pub(crate) fn score(&self, date: Date) -> Option<usize> {
        self.0.get(&date).filter(|it| it.is_done).map(|it| it.squares.len())
    }

    /// The shots of each day that is done.
    pub(crate) fn results(&self) -> impl Iterator<Item = usize> {
        self.0.keys().filter_map(|&date| self.score(date))
    }
}

impl Calendar for Scores {
    fn entry(&self, date: Date) -> Option<String> {
        self.score(date).map(|shots| shots.to_string())
    }

    fn first_day(&self) -> Option<Date> {
        self.0.iter().find(|(_, it)| it.is_done).map(|(&date, _)| date)
    }
}

/// A try at a day's fleet, and what is kept of it.
pub(crate) struct DailyTry {
    pub date: Date,
    hunt: Hunt,
    stakes: Stakes,
    trouble: Option<String>,
}

enum Stakes {
    Scored(Store),
    /// Practice at a day whose scored try may be still to come. The first shot gives that up.
    Preview(Store),
    Practice,
}

/// How a try went.
pub(crate) struct DailyResult {
    pub lines: Vec<String>,
    pub to_share: String,
}

impl DailyTry {
    pub(crate) fn practice(date: Date) -> Self {
        Self { date, hunt: Hunt::of(fleet_of_day(date)), stakes: Stakes::Practice, trouble: None }
    }

    /// Today's scored try, as far as it has come. Any other day is practice, and so is one that was seen early.
    pub(crate) fn open(store: &Store, date: Date, today: Date) -> Self {
        let mut daily = Self::practice(date);
        match store.read::<Scores>().map(|mut scores| scores.0.remove(&date).unwrap_or_default()) {
            Err(why) => daily.trouble = Some(format!("this try is practice, because {why}")),
            Ok(kept) if kept.was_seen_early => {
                daily.trouble =
                    (date == today).then(|| "this try is practice, because you saw the fleet early".into());
            }
            Ok(kept) if date == today => {
                daily.hunt.replay(&kept.squares);
                daily.stakes = Stakes::Scored(store.clone());
            }
            Ok(kept) if kept.is_done || date < today.saturating_sub(DAYS_THAT_CAN_RETURN.days()) => {}
            Ok(_) => {
                daily.stakes = Stakes::Preview(store.clone());
                daily.trouble = (date > today)
                    .then(|| "if you fire now, that day will have no score when it comes".into());
            }
        }
        daily
    }

    pub(crate) fn is_scored(&self) -> bool {
        matches!(self.stakes, Stakes::Scored(_))
    }

    /// Stores the latest shot, unless the stored try has gone another way. Returns that try.
    fn keep_in(&self, scores: &mut Scores) -> Try {
        let kept = scores.0.entry(self.date).or_default();
        let squares = self.hunt.square_names();
        if squares.starts_with(&kept.squares) && !kept.was_seen_early {
            kept.squares = squares;
            kept.is_done = self.hunt.is_done();
        }
        kept.clone()
    }

    /// The slow part of the ending, for a job.
    pub(crate) fn outcome(&self, symbols: ShareSymbols) -> impl FnOnce() -> DailyResult + use<> {
        let (hunt, date) = (self.hunt.clone(), self.date);
        let store = if let Stakes::Scored(store) = &self.stakes { Some(store.clone()) } else { None };
        let title = format!("Daily {}{}", day_name(date), if self.is_scored() { "" } else { " (practice)" });
        move || {
            let shots = hunt.shots().len();
            let par = hunt.par();
            let summary = hunt.review().summary();
            let against_par = match shots.abs_diff(par) {
                0 => "Level with the expert.".into(),
                gap if shots < par => format!("{} fewer than the expert!", counted(gap, "shot")),
                gap => format!("{} more than the expert.", counted(gap, "shot")),
            };
            let streak = store.map(|store| format!(", streak {}", Scores::load(&store).streak(date)));
            let score = format!(
                "{shots} shots, par {par}, aim {}%{}",
                percent(summary.aim().0),
                streak.unwrap_or_default()
            );
            DailyResult {
                lines: vec![format!("Sunk in {shots} shots, par {par}."), against_par, summary.in_brief()],
                to_share: [vec![format!("Battleship {title}"), score], hunt.pattern(symbols)]
                    .concat()
                    .join("\n"),
            }
        }
    }
}

impl Quest for DailyTry {
    fn hunt(&self) -> &Hunt {
        &self.hunt
    }

    fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    fn title(&self) -> String {
        format!("Daily {}{}", self.date, if self.is_scored() { "" } else { " (practice)" })
    }

    fn fire(&mut self, square: Square) -> Result<Shot, NotFired> {
        let shot = self.hunt.fire(square)?;
        let date = self.date;
        match std::mem::replace(&mut self.stakes, Stakes::Practice) {
            Stakes::Practice => {}
            Stakes::Preview(store) => {
                let give_up = |scores: &mut Scores| {
                    let kept = scores.0.entry(date).or_default();
                    kept.was_seen_early = !kept.is_done;
                };
                self.trouble = store.change(give_up).err();
            }
            Stakes::Scored(store) => match store.change(|scores| self.keep_in(scores)) {
                Err(why) => self.trouble = Some(format!("this try is now practice, because {why}")),
                Ok(kept) if kept.was_seen_early => {
                    self.trouble =
                        Some("this try is now practice, because you saw the fleet in another window".into());
                }
                Ok(kept) => {
                    self.stakes = Stakes::Scored(store);
                    if kept.squares != self.hunt.square_names() {
                        self.hunt.replay(&kept.squares);
                        return Err(NotFired::Overtaken);
                    }
                }
            },
        }
        Ok(shot)
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn finish(daily: &mut DailyTry) {
        daily.hunt.known().unknown().iter().for_each(|square| drop(daily.fire(square)));
    }

    #[test]
    fn a_streak_counts_the_scored_days_in_a_row_and_lasts_until_a_day_is_missed() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::at(folder.path());
        for day in [date(2027, 2, 25), date(2027, 2, 27), date(2027, 2, 28), date(2027, 3, 1)] {
            finish(&mut DailyTry::open(&store, day, day));
        }
        finish(&mut DailyTry::open(&store, date(2027, 2, 26), date(2027, 3, 1)));
        let streaks = [1, 2, 3].map(|day| Scores::load(&store).streak(date(2027, 3, day)));
        assert_eq!(streaks, [3, 3, 0]);
    }

    #[test]
    fn a_second_window_joins_the_scored_try_and_cannot_scout_for_it() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::at(folder.path());
        let day = date(2027, 1, 1);
        let [mut first, mut second] = [(); 2].map(|()| DailyTry::open(&store, day, day));
        first.fire(Square::new(5, 5).unwrap()).unwrap();
        assert!(matches!(second.fire(Square::new(0, 0).unwrap()), Err(NotFired::Overtaken)));
        assert_eq!(second.hunt.shots(), first.hunt.shots());
        finish(&mut second);
        assert_eq!(Scores::load(&store).score(day), Some(second.hunt.shots().len()));
    }

    #[test]
    fn a_day_that_was_fired_at_early_is_practice_when_it_comes() {
        let day = date(2027, 1, 10);
        // The eleventh is the tenth again after a flight to the west, or a change of `TZ`.
        for (seen_on, shots, is_scored) in [(9, 1, false), (1, 1, false), (11, 1, false), (9, 0, true)] {
            let folder = tempfile::TempDir::new().unwrap();
            let store = Store::at(folder.path());
            let mut early = DailyTry::open(&store, day, date(2027, 1, seen_on));
            (0..shots).for_each(|row| drop(early.fire(Square::new(row, 0).unwrap())));
            let mut on_the_day = DailyTry::open(&store, day, day);
            finish(&mut on_the_day);
            assert_eq!(on_the_day.is_scored(), is_scored);
            assert_eq!(Scores::load(&store).score(day).is_some(), is_scored);
        }
    }
}
