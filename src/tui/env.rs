//! What all screens share.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::screen::Place;
use super::theme::{Theme, Tone};
use crate::engine::Rules;
use crate::formats::{classic_rules, load_rules};
use crate::play::{Dealer, Look, Plan, Settings};
use crate::text::sentence;

pub(super) struct Env {
    pub dealer: Dealer,
    /// The rules that `settings` names.
    pub rules: Rules,
    /// Where the file picker starts, and a typed name is looked for.
    pub folder: PathBuf,
    /// One message for the player, shown until the next key.
    pub notice: Option<(Tone, String)>,
    /// What the terminal and the command line allow, whatever the settings say.
    pub limits: Look,
    settings: Settings,
    effect: Option<Effect>,
}

/// The clock of the one animation that runs at a time. Nothing ever waits for it.
struct Effect {
    started: Instant,
    length: Duration,
    progress: f32,
}

impl Env {
    pub(super) fn new(dealer: Dealer, limits: Look) -> Self {
        let stored = Settings::read(dealer.store());
        let mut settings = stored.clone().unwrap_or_default();
        let loaded = load_rules(&settings.rules);
        let lost_rules =
            loaded.is_err().then(|| "Your last rules file no longer loads, so the rules are classic".into());
        let notice = stored.err().or(lost_rules).map(|why| (Tone::Warm, sentence(why)));
        let rules = loaded.unwrap_or_else(|_| {
            settings.rules = Settings::default().rules;
            classic_rules()
        });
        let folder = std::env::current_dir().unwrap_or_else(|_| ".".into());
        Self { dealer, rules, folder, notice, limits, settings, effect: None }
    }

    pub(super) fn theme(&self) -> Theme {
        Theme { look: self.settings.look.within(self.limits) }
    }

    /// The first step of a game, or an objection.
    pub(super) fn begin(&mut self, plan: Plan) -> Option<Place> {
        plan.begin(&mut self.dealer).map(Place::Game).map_err(|error| self.object(error)).ok()
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes a setting, now and for later runs. Returns false if it could not be stored.
    pub(super) fn remember(&mut self, change: impl Fn(&mut Settings)) -> bool {
        change(&mut self.settings);
        Settings::update(self.dealer.store(), change).is_ok()
    }

    pub(super) fn tell(&mut self, tone: Tone, message: impl Display) {
        self.notice = Some((tone, sentence(message)));
    }

    pub(super) fn object(&mut self, message: impl Display) {
        self.tell(Tone::Bad, message);
    }

    /// For when the game moves on without a key, and what was refused may no longer be.
    pub(super) fn withdraw_objection(&mut self) {
        self.notice.take_if(|(tone, _)| *tone == Tone::Bad);
    }

    pub(super) fn start_effect(&mut self, length: Duration) {
        self.effect =
            self.theme().look.effects.then(|| Effect { started: Instant::now(), length, progress: 0.0 });
    }

    pub(super) fn stop_effect(&mut self) {
        self.effect = None;
    }

    pub(super) fn advance_effect(&mut self, now: Instant) {
        self.effect.take_if(|effect| {
            effect.progress = now.saturating_duration_since(effect.started).div_duration_f32(effect.length);
            effect.progress >= 1.0
        });
    }

    /// How far the running animation has come, from 0 up to 1.
    pub(super) fn effect(&self) -> Option<f32> {
        self.effect.as_ref().map(|effect| effect.progress)
    }
}
