//! The daily challenge as it is played and kept: one scored try a day, and a streak.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Store;
use super::storage::Notebook;
use crate::coach::Daily;
use crate::engine::{MoveError, Shot, Square};
use crate::text::{counted, percent};

pub(crate) fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Try {
    squares: Vec<String>,
    is_done: bool,
}

/// The scored tries.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Calendar(BTreeMap<Date, Try>);

impl Notebook for Calendar {
    const FILE: &str = "daily.json";
    const VERSION: u32 = 1;
}

impl Calendar {
    pub(crate) fn load(store: &Store) -> Self {
        store.read().unwrap_or_default()
    }

    /// The shots in which that day's fleet was sunk, if it was.
    pub(crate) fn score(&self, date: Date) -> Option<usize> {
        self.0.get(&date).filter(|it| it.is_done).map(|it| it.squares.len())
    }

    pub(crate) fn days_done(&self) -> usize {
        self.0.values().filter(|it| it.is_done).count()
    }

    /// The days in a row up to today, or up to yesterday while there is still time.
    pub(crate) fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        days.skip(self.score(today).is_none().into()).take_while(|&day| self.score(day).is_some()).count()
    }
}

pub(crate) struct Challenge {
    pub daily: Daily,
    /// Where the try is kept, if it is the scored one.
    store: Option<Store>,
    /// Why it is not being kept, until the player has been told.
    pub trouble: Option<String>,
}

/// How a try went.
pub(crate) struct Outcome {
    pub lines: Vec<String>,
    pub to_share: String,
}

impl Challenge {
    pub(crate) fn practice(date: Date) -> Self {
        Self { daily: Daily::of(date), store: None, trouble: None }
    }

    /// Today's scored try, as far as it has come. Any other day is practice.
    pub(crate) fn open(store: &Store, date: Date, today: Date) -> Self {
        let mut challenge = Self::practice(date);
        match store.read::<Calendar>() {
            _ if date != today => {}
            Ok(calendar) => {
                let rules = challenge.daily.known().rules().clone();
                let squares = calendar.0.get(&date).into_iter().flat_map(|it| &it.squares);
                squares
                    .flat_map(|name| rules.parse_square(name))
                    .for_each(|square| drop(challenge.daily.fire(square)));
                challenge.store = Some(store.clone());
            }
            Err(why) => challenge.trouble = Some(format!("this try is practice, because {why}")),
        }
        challenge
    }

    pub(crate) fn is_scored(&self) -> bool {
        self.store.is_some()
    }

    pub(crate) fn title(&self) -> String {
        format!("Daily {}{}", self.daily.date, if self.is_scored() { "" } else { " (practice)" })
    }

    /// The shot is saved before it is answered.
    pub(crate) fn fire(&mut self, square: Square) -> Result<Shot, MoveError> {
        let (shot, daily) = (self.daily.fire(square)?, &self.daily);
        let squares: Vec<String> =
            daily.shots().iter().map(|it| daily.known().rules().square_name(it.square)).collect();
        let mut is_the_try = true;
        let saved = self.store.as_ref().map(|store| {
            store.change(|calendar: &mut Calendar| {
                let kept = calendar.0.entry(daily.date).or_default();
                is_the_try = squares.starts_with(&kept.squares);
                if is_the_try {
                    *kept = Try { squares, is_done: daily.is_done() };
                }
            })
        });
        let elsewhere = (!is_the_try).then(|| "the scored try has gone on in another window".into());
        if let Some(why) = saved.and_then(Result::err).or(elsewhere) {
            (self.store, self.trouble) = (None, Some(format!("this try is now practice, because {why}")));
        }
        Ok(shot)
    }

    /// The slow part of the ending, for a job.
    pub(crate) fn outcome(&self) -> impl FnOnce() -> Outcome + use<> {
        let (daily, store, title) = (self.daily.clone(), self.store.clone(), self.title());
        move || {
            let (shots, par, summary) = (daily.shots().len(), daily.par(), daily.review().summary());
            let against_par = match shots.abs_diff(par) {
                0 => "Level with the expert.".into(),
                gap if shots < par => format!("{} fewer than the expert!", counted(gap, "shot")),
                gap => format!("{} more than the expert.", counted(gap, "shot")),
            };
            let streak = store.map(|store| format!(", streak {}", Calendar::load(&store).streak(daily.date)));
            let score = format!(
                "{shots} shots, par {par}, aim {}%{}",
                percent(summary.aim().0),
                streak.unwrap_or_default()
            );
            Outcome {
                lines: vec![format!("Sunk in {shots} shots, par {par}."), against_par, summary.in_brief()],
                to_share: [vec![format!("Battleship {title}"), score], daily.pattern()].concat().join("\n"),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn finish(challenge: &mut Challenge) {
        challenge.daily.known().unknown().iter().for_each(|square| drop(challenge.fire(square)));
    }

    #[test]
    fn a_streak_counts_the_scored_days_in_a_row_and_lasts_until_a_day_is_missed() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::at(folder.path());
        for day in [date(2027, 2, 25), date(2027, 2, 27), date(2027, 2, 28), date(2027, 3, 1)] {
            finish(&mut Challenge::open(&store, day, day));
        }
        finish(&mut Challenge::open(&store, date(2027, 2, 26), date(2027, 3, 1)));
        let streaks = [1, 2, 3].map(|day| Calendar::load(&store).streak(date(2027, 3, day)));
        assert_eq!(streaks, [3, 3, 0]);
    }

    #[test]
    fn a_second_window_cannot_replace_the_scored_try() {
        let (folder, day) = (tempfile::TempDir::new().unwrap(), date(2027, 1, 1));
        let store = Store::at(folder.path());
        let [mut first, mut second] = [(); 2].map(|()| Challenge::open(&store, day, day));
        first.fire(Square::new(5, 5).unwrap()).unwrap();
        finish(&mut second);
        assert!(first.is_scored() && !second.is_scored());
        assert_eq!(Challenge::open(&store, day, day).daily.shots(), first.daily.shots());
    }
}
