//! Plays a game's shots out in time.
//!
//! A move is made and saved at once. The stage follows behind, one beat after another, and the screen draws only
//! what the stage has reached. It is a function of the times that it is given, and skipping is going to the end.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::contest::Contest;
use crate::engine::{Answer, ByPlayer, Event, Player, Shot, Square, Tracking};
use crate::narration;
use crate::storage::Pace;

/// The fireworks at the end of a game.
pub(super) const CEREMONY: Duration = Duration::from_millis(2200);

/// One shot, with its place in the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Fired {
    pub attacker: Player,
    pub shot: Shot,
    pub round: usize,
    /// Its number in its volley, from 1, and how many that has.
    pub number: usize,
    pub volley: usize,
    /// Whether it ends a turn that has earned another.
    pub earns_another: bool,
}

/// One part of the show of a shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The sight moves over from this square.
    Aim(Square),
    Flight,
    /// From here on, the shot has landed.
    Impact,
    Sinking,
}

#[derive(Debug, Clone, Copy)]
struct Beat {
    fired: Fired,
    phase: Phase,
    length: Duration,
}

/// What is playing, and how far it has come, from 0 up to 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    pub fired: Fired,
    pub phase: Phase,
    pub progress: f32,
}

/// How far the show of a game has come.
pub(super) struct Stage {
    /// What each side knows, as far as the show has come.
    known: ByPlayer<Tracking>,
    landed: Vec<Fired>,
    beats: VecDeque<Beat>,
    /// When the first of the beats began, and whether what it brings has been counted.
    since: Instant,
    has_begun: bool,
    turns_taken: usize,
}

pub(super) fn paced(length: Duration, pace: Pace) -> Duration {
    match pace {
        Pace::Slow => length * 7 / 4,
        Pace::Normal => length,
        Pace::Fast => length / 2,
        Pace::Instant => Duration::ZERO,
    }
}

impl Stage {
    /// A stage with all that has happened so far already shown.
    pub(super) fn new(contest: &Contest, now: Instant) -> Self {
        Self::after(contest, contest.game().turns().len(), now)
    }

    /// A stage with this many turns already shown.
    pub(super) fn after(contest: &Contest, turns: usize, now: Instant) -> Self {
        let mut stage = Self {
            known: ByPlayer::from_fn(|player| Tracking::new(contest.game().tracking(player).rules())),
            landed: Vec::new(),
            beats: VecDeque::new(),
            since: now,
            has_begun: false,
            turns_taken: 0,
        };
        stage.follow_for(contest, turns, Pace::Instant, now);
        stage
    }

    /// Takes on the turns that are new, and moves on to `now`. Returns whether a shot has landed.
    pub(super) fn follow(&mut self, contest: &Contest, pace: Pace, now: Instant) -> bool {
        self.follow_for(contest, contest.game().turns().len(), pace, now)
    }

    /// The same, for only the first turns of a game.
    pub(super) fn follow_for(
        &mut self,
        contest: &Contest,
        how_many: usize,
        pace: Pace,
        now: Instant,
    ) -> bool {
        if self.beats.is_empty() {
            self.since = now;
        }
        let turns = contest.game().turns();
        for (index, (round, turn)) in
            narration::rounds(contest).enumerate().take(how_many).skip(self.turns_taken)
        {
            let next_mover = turns
                .get(index + 1)
                .map(|next| next.player)
                .or((!contest.is_over()).then(|| contest.game().mover()));
            for (&Event::Shot(shot), number) in turn.events.iter().zip(1..) {
                let attacker = turn.player;
                let volley = turn.events.len();
                let aiming = if contest.is_here(attacker) || number > 1 { 0 } else { 220 };
                let earns_another =
                    number == volley && next_mover == Some(attacker) && !contest.game().is_solitaire();
                self.schedule(Fired { attacker, shot, round, number, volley, earns_another }, aiming, pace);
            }
        }
        self.turns_taken = how_many;
        self.advance(|since, beat| now >= since + beat.length)
    }

    fn schedule(&mut self, fired: Fired, aiming_millis: u64, pace: Pace) {
        let earlier = self.landed.iter().copied().chain(self.beats.iter().map(|beat| beat.fired));
        let last_shot = earlier.rev().find(|earlier| earlier.attacker == fired.attacker);
        let aim = Phase::Aim(
            last_shot.map_or(self.known[fired.attacker].rules().board().middle(), |last| last.shot.square),
        );
        let phases = [
            (aim, aiming_millis),
            (Phase::Flight, 130),
            (Phase::Impact, if fired.shot.answer.is_hit() { 380 } else { 260 }),
            (Phase::Sinking, if matches!(fired.shot.answer, Answer::Sunk { .. }) { 1000 } else { 0 }),
        ];
        for (phase, millis) in phases.into_iter().filter(|&(_, millis)| millis > 0) {
            // A volley is a drum roll, and the longer it is the quicker.
            let haste = if phase == Phase::Sinking {
                1.0
            } else {
                (fired.volley as f32).powf(0.35).max(fired.volley as f32 / 6.0)
            };
            self.beats.push_back(Beat {
                fired,
                phase,
                length: paced(Duration::from_millis(millis).div_f32(haste), pace),
            });
        }
    }

    /// Goes to the end of all that is playing. Returns whether a shot has landed.
    pub(super) fn finish(&mut self) -> bool {
        self.advance(|_, _| true)
    }

    fn advance(&mut self, is_over: impl Fn(Instant, Beat) -> bool) -> bool {
        let landed = self.landed.len();
        while let Some(&beat) = self.beats.front() {
            if !std::mem::replace(&mut self.has_begun, true) && beat.phase == Phase::Impact {
                self.known[beat.fired.attacker].note(beat.fired.shot);
                self.landed.push(beat.fired);
            }
            if !is_over(self.since, beat) {
                break;
            }
            self.beats.pop_front();
            self.since += beat.length;
            self.has_begun = false;
        }
        self.landed.len() > landed
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.beats.is_empty()
    }

    pub(super) fn moment(&self, now: Instant) -> Option<Moment> {
        let &Beat { fired, phase, length } = self.beats.front()?;
        let progress = now.saturating_duration_since(self.since).div_duration_f32(length).min(0.999);
        Some(Moment { fired, phase, progress })
    }

    /// The shot that is playing, or else the last that has landed.
    pub(super) fn current_shot(&self) -> Option<Fired> {
        self.beats.front().map(|beat| beat.fired).or(self.landed.last().copied())
    }

    pub(super) fn known(&self, attacker: Player) -> &Tracking {
        &self.known[attacker]
    }

    pub(super) fn landed(&self) -> &[Fired] {
        &self.landed
    }

    /// The shots of this side's latest spell of turns, the last one first.
    pub(super) fn latest(&self, attacker: Player) -> impl Iterator<Item = Fired> {
        let is_theirs = move |fired: &Fired| fired.attacker == attacker;
        self.landed.iter().rev().copied().skip_while(move |fired| !is_theirs(fired)).take_while(is_theirs)
    }

    /// The squares of the volley being played that have yet to land.
    pub(super) fn still_to_land(&self, attacker: Player) -> impl Iterator<Item = Square> {
        let own = self.beats.iter().take_while(move |beat| beat.fired.attacker == attacker);
        own.filter(|beat| beat.phase == Phase::Flight).map(|beat| beat.fired.shot.square)
    }
}
