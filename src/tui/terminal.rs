//! Takes the terminal over, and gives it back as it was found.

use std::io::{self, Write};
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

type Canvas = ratatui::Terminal<CrosstermBackend<Output>>;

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
        let canvas = Canvas::new(CrosstermBackend::new(Output::default()))?;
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

/// Collects a frame, to write it in one go.
#[derive(Default)]
struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    /// crossterm writes even the basic colours in the 256-colour form, which a 16-colour terminal lacks.
    fn flush(&mut self) -> io::Result<()> {
        let mut frame = String::from_utf8_lossy(&std::mem::take(&mut self.0)).into_owned();
        for basic in 0..8 {
            frame = frame.replace(&format!("\x1b[38;5;{basic};"), &format!("\x1b[3{basic};"));
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(frame.as_bytes()).and_then(|()| stdout.flush())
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
