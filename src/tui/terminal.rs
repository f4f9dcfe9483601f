//! Takes the terminal over, and gives it back as it was found.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

/// Statics, because a panic or a signal must be able to restore the terminal from any thread.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub(super) struct Terminal {
    /// Never dropped: it would report a vanished terminal on that same terminal, which panics.
    canvas: ManuallyDrop<Canvas>,
}

impl Terminal {
    pub(super) fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // The game cannot go on without the terminal, whichever thread it was that failed.
            std::process::exit(101);
        }));
        let canvas = Canvas::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
        let terminal = Self { canvas: ManuallyDrop::new(canvas) };
        take_over()?;
        Ok(terminal)
    }

    pub(super) fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.canvas.draw(draw).map(drop)
    }

    pub(super) fn capture_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        match (HAS_MOUSE.swap(is_wanted, Ordering::SeqCst), is_wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Gives the terminal back while `meanwhile` runs, and then starts again from a blank screen.
    pub(super) fn step_out(&mut self, meanwhile: impl FnOnce()) -> io::Result<()> {
        restore();
        meanwhile();
        // `Terminal::clear` would wait for a cursor report, which not every terminal sends.
        self.canvas.swap_buffers();
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
    // The old Windows console lacks this, and the game does without.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// Each step is tried whatever became of the one before.
fn restore() {
    if !IS_TAKEN.swap(false, Ordering::SeqCst) {
        return;
    }
    if HAS_MOUSE.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), DisableMouseCapture).ok();
    }
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).ok();
    terminal::disable_raw_mode().ok();
}
