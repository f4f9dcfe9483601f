//! A friend's challenge as it is played and kept: one try, and the line that answers it.

use serde::{Deserialize, Serialize};

use super::quest::{NotFired, Quest};
use crate::challenge::{Challenge, Message, Verdict};
use crate::coach::Hunt;
use crate::engine::{Fleet, Rules, Shot, Square};
use crate::storage::{DataFile, Store};

const OPENING: &str = "Send your friend this line, to run or to paste into the game. Their answer will bring a fleet for you to hunt.";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Try {
    line: String,
    squares: Vec<String>,
    /// The line that was made for the friend, once there is one.
    reply: Option<String>,
}

/// The challenges that have been fired at, and the lines that began others. The latest is last.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Inbox {
    tries: Vec<Try>,
    sent: Vec<String>,
}

impl DataFile for Inbox {
    const FILE: &str = "challenges.json";
    const VERSION: u32 = 1;
}

impl Inbox {
    /// Those that have had no reply, latest first, each with its shots so far.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (Challenge, usize)> {
        self.tries.iter().rev().filter(|kept| kept.reply.is_none()).filter_map(|kept| {
            match kept.line.parse() {
                Ok(Message::Challenge(challenge)) => Some((challenge, kept.squares.len())),
                _ => None,
            }
        })
    }

    pub(crate) fn last_sent(&self) -> Option<Reply> {
        Some(Reply { words: OPENING, line: self.sent.last()?.parse::<Message>().ok()?.to_string() })
    }

    fn has_made(&self, message: &Message) -> bool {
        self.sent.iter().chain(self.tries.iter().flat_map(|kept| &kept.reply)).any(|line| says(line, message))
    }

    fn entry(&mut self, message: &Message) -> &mut Try {
        match self.tries.iter().position(|kept| says(&kept.line, message)) {
            Some(index) => &mut self.tries[index],
            None => self.tries.push_mut(Try { line: message.to_string(), ..Try::default() }),
        }
    }
}

/// Lines are compared by what they say, since another release may spell the same house rules another way.
fn says(line: &str, message: &Message) -> bool {
    line.parse().as_ref() == Ok(message)
}

/// What goes back to the friend.
pub(crate) struct Reply {
    pub words: &'static str,
    pub line: String,
}

impl Reply {
    /// The line that begins it all. It is kept if it can be, but is as good without that.
    pub(crate) fn opening(store: &Store, fleet: Fleet) -> Self {
        let line = Message::Challenge(Challenge::new(fleet, None)).to_string();
        store.change(|inbox: &mut Inbox| inbox.sent.push(line.clone())).ok();
        Self { words: OPENING, line }
    }
}

/// The one try at a friend's fleet.
pub(crate) struct ChallengeTry {
    challenge: Challenge,
    hunt: Hunt,
    reply: Option<String>,
    store: Store,
    trouble: Option<String>,
}

impl ChallengeTry {
    /// Goes on from where it was left.
    pub(crate) fn open(store: &Store, challenge: Challenge) -> Result<Self, String> {
        let mut hunt = Hunt::of(challenge.quarry().ok_or("these rules cannot be played as a hunt")?);
        let message = Message::Challenge(challenge.clone());
        let inbox = store.read::<Inbox>();
        let trouble = match &inbox {
            Ok(inbox) => inbox
                .has_made(&message)
                .then(|| "this is a line that you made, so the fleet is your own".into()),
            Err(why) => Some(format!("this try is not saved, because {why}")),
        };
        let Try { squares, reply, .. } = inbox.unwrap_or_default().entry(&message).clone();
        let reply = reply.and_then(|line| line.parse::<Message>().ok()).map(|it| it.to_string());
        hunt.replay(&squares);
        Ok(Self { challenge, hunt, reply, store: store.clone(), trouble })
    }

    /// Those under which a fleet of the player's own is to be hidden.
    pub(crate) fn rules(&self) -> &Rules {
        self.challenge.fleet.rules()
    }

    fn message(&self) -> Message {
        Message::Challenge(self.challenge.clone())
    }

    fn shots(&self) -> u16 {
        self.hunt.shots().len() as u16
    }

    pub(crate) fn goal(&self) -> String {
        let to_beat =
            self.challenge.to_beat.map(|shots| format!(" They sank yours in {shots}.")).unwrap_or_default();
        format!(
            "Sink your friend's fleet in as few shots as you can.{to_beat} Only this try counts, and it is saved."
        )
    }

    pub(crate) fn result(&self) -> String {
        match self.challenge.to_beat {
            Some(theirs) => Verdict { own: self.shots(), theirs }.to_string(),
            None => format!("You sank your friend's fleet in {} shots.", self.shots()),
        }
    }

    /// Whether the reply is still waiting for a fleet of the player's own.
    pub(crate) fn wants_fleet(&self) -> bool {
        self.reply.is_none() && self.challenge.to_beat.is_none()
    }

    /// The reply to a finished hunt, which stays the same once it is made. An answer to a first fleet needs `fleet`.
    pub(crate) fn reply(&mut self, fleet: Option<Fleet>) -> Option<Reply> {
        let (words, message) = match self.challenge.to_beat {
            Some(own) => (
                "Send your friend this line, so that they see the result too.",
                Some(Message::Verdict(Verdict { own, theirs: self.shots() })),
            ),
            None => (
                "Send your friend this line. It holds your result, and your fleet for them to hunt.",
                fleet.map(|fleet| Message::Challenge(Challenge::new(fleet, Some(self.shots())))),
            ),
        };
        let made = self.reply.clone().or(message.map(|it| it.to_string()))?;
        let kept = self.store.change(|inbox: &mut Inbox| {
            inbox.entry(&self.message()).reply.get_or_insert(made.clone()).clone()
        });
        // What comes from a file is only ever shown as a line of the game's own making.
        let line = kept.ok().and_then(|line| line.parse::<Message>().ok()).map_or(made, |it| it.to_string());
        self.reply = Some(line.clone());
        Some(Reply { words, line })
    }
}

impl Quest for ChallengeTry {
    fn hunt(&self) -> &Hunt {
        &self.hunt
    }

    fn title(&self) -> String {
        format!("Challenge, {}", self.rules().name())
    }

    fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    fn fire(&mut self, square: Square) -> Result<Shot, NotFired> {
        let shot = self.hunt.fire(square)?;
        let squares = self.hunt.square_names();
        let keep = |inbox: &mut Inbox| {
            let kept = &mut inbox.entry(&self.message()).squares;
            if squares.starts_with(kept) {
                kept.clone_from(&squares);
            }
            kept.clone()
        };
        match self.store.change(keep) {
            Ok(kept) if kept != squares => {
                self.hunt.replay(&kept);
                return Err(NotFired::Overtaken);
            }
            Ok(_) => {}
            Err(why) => self.trouble = Some(format!("this try is not saved, because {why}")),
        }
        Ok(shot)
    }
}
