//! Builds the screen for a place. Screens only name places, so none of them imports another.

use super::env::Env;
use super::screen::{Place, Screen};
use super::screens::{
    Battle, ConsentScreen, DailyScreen, End, Games, HouseRules, Join, Lobby, NewGame, PaperScreen, Picker,
    Placement, RecordScreen, ReviewScreen, SettingsScreen, Train, Waiting, Watch,
};
use crate::play::Step;

pub(super) fn build(place: Place, env: &mut Env) -> Box<dyn Screen> {
    match place {
        Place::Game(Step::Consent(setup)) => Box::new(ConsentScreen(setup)),
        Place::Game(Step::Meet(setup)) => Box::new(Lobby(setup)),
        Place::Game(Step::Wait(setup)) => Box::new(Waiting(setup)),
        Place::Game(Step::Place(setup)) => Box::new(Placement::new(setup, env)),
        Place::Game(Step::Play(session)) if session.contest().is_over() => Box::new(End::new(*session, env)),
        Place::Game(Step::Play(session)) => Box::new(Battle::new(*session, env)),
        Place::Join(typed) => Box::new(Join::new(typed)),
        Place::Picker(purpose) => Box::new(Picker::new(purpose, env)),
        Place::Review(contest, side) => Box::new(ReviewScreen::new(*contest, side, env)),
        Place::Watch(show) => Box::new(Watch::new(show, env)),
        Place::Daily(date) => Box::new(DailyScreen::new(date, env)),
        Place::Train => Box::new(Train::run(env)),
        Place::TryAgain(puzzle) => Box::new(Train::again(*puzzle)),
        Place::Paper(paper) => Box::new(PaperScreen::new(*paper)),
        Place::NewGame(against) => Box::new(NewGame::new(against)),
        Place::HouseRules => Box::new(HouseRules::new(env)),
        Place::Games => Box::new(Games::default()),
        Place::Record => Box::new(RecordScreen::new(env)),
        Place::Settings => Box::new(SettingsScreen::new()),
    }
}
