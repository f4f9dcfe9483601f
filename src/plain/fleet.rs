//! Asks for a fleet: a placement file, or a random one.

use std::path::Path;

use super::console::is_quit;
use super::{Console, Stop};
use crate::engine::{Draft, Fleet, Rules};
use crate::formats::{CUSTOMARY_FLEET_FILE, Layout};
use crate::play::Dealer;
use crate::play::log::Name;

pub(crate) fn ask_for_fleet(
    console: &mut Console,
    dealer: &mut Dealer,
    rules: &Rules,
    owner: Name,
) -> Result<Fleet, Stop> {
    ask(console, dealer, owner, Draft::new(rules))
}

/// Lists a file's problems, and offers another file or random places for the rest.
pub(crate) fn mend_fleet(
    console: &mut Console,
    dealer: &mut Dealer,
    path: &Path,
    layout: Layout,
    owner: Name,
) -> Result<Fleet, Stop> {
    console.say(layout.problems.in_file(path))?;
    ask(console, dealer, owner, layout.draft)
}

/// `good` holds the good ships of the last file that had problems.
fn ask(console: &mut Console, dealer: &mut Dealer, owner: Name, mut good: Draft) -> Result<Fleet, Stop> {
    let (rules, whose) = (good.rules().clone(), owner.possessive());
    let mut default = if Path::new(CUSTOMARY_FLEET_FILE).is_file() { CUSTOMARY_FLEET_FILE } else { "random" };
    loop {
        let answer = if good.placed().next().is_some() {
            default = "rest";
            console.ask(format_args!(
                "{whose} fleet: another file, random, or rest to place the rest at random [rest]: "
            ))?
        } else {
            console.ask(format_args!("{whose} fleet: a placement file, or random [{default}]: "))?
        };
        // A file dragged into a terminal arrives in quotes.
        let answer = if answer.is_empty() { default } else { answer.trim_matches(['"', '\'']) };
        match answer.to_lowercase().as_str() {
            word if is_quit(word) => return Err(Stop::Quit),
            "random" | "r" => return Ok(dealer.random_fleet(&rules)),
            "rest" => match dealer.complete(&good) {
                Some(fleet) => return Ok(fleet),
                None => console.say("The rest do not fit around those ships.")?,
            },
            _ => {
                let layout = Layout::load(Path::new(answer), &rules);
                match layout.fleet() {
                    Ok(fleet) => return Ok(fleet),
                    Err(problems) => console.say(problems.in_file(Path::new(answer)))?,
                }
                (good, default) = (layout.draft, "random");
            }
        }
    }
}
