//! Somebody's program, run so that nothing it does can hang the arena or outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::contest::Foul;

const LONGEST_LINE: usize = 4096;
/// How long a program has to exit by itself, once told to.
const GRACE: Duration = Duration::from_millis(250);

/// The ids of the programs now running, for ending them if the arena is interrupted.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Process {
    child: Child,
    /// A thread does the writing, since a program that never reads would block it.
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    last_complaint: Arc<Mutex<String>>,
}

/// Lines, with any that is too long cut into pieces.
fn lines(stream: impl Read) -> impl Iterator<Item = Vec<u8>> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = reader.by_ref().take(LONGEST_LINE as u64).read_until(b'\n', &mut line).ok()?;
        (length > 0).then_some(line)
    })
}

impl Process {
    pub(super) fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own, so that whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        running.push(child.id());
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        let (was_read, output) = mpsc::sync_channel(4);
        thread::spawn(move || lines(stdout).try_for_each(|line| was_read.send(line)));
        let last_complaint = Arc::new(Mutex::new(String::new()));
        let complaint = last_complaint.clone();
        thread::spawn(move || {
            lines(stderr).for_each(|line| *lock(&complaint) = String::from_utf8_lossy(&line).trim().into());
        });
        Ok(Self { child, input: Some(input), output, last_complaint })
    }

    /// A program that has stopped reading is found out when it is next asked something.
    pub(super) fn tell(&self, line: &str) {
        self.input.as_ref().and_then(|input| input.send(format!("{line}\n")).ok());
    }

    pub(super) fn ask(&mut self, request: &'static str, patience: Duration) -> Result<String, Foul> {
        let text = |line: &[u8]| String::from_utf8_lossy(line).trim().to_owned();
        if let Ok(unasked) = self.output.try_recv() {
            return Err(Foul::Stray { line: text(&unasked), example: "B7".into() });
        }
        self.tell(request);
        match self.output.recv_timeout(patience) {
            Ok(line) if line.len() == LONGEST_LINE => Err(Foul::LongLine(LONGEST_LINE)),
            Ok(line) => Ok(text(&line)),
            Err(RecvTimeoutError::Timeout) => Err(Foul::TooSlow { request, patience, answers: 0 }),
            Err(RecvTimeoutError::Disconnected) => Err(self.cause_of_death(request)),
        }
    }

    fn cause_of_death(&mut self, request: &'static str) -> Foul {
        // The thread that reads its complaints lets go of them when it has read the last.
        wait_until(|| {
            Arc::strong_count(&self.last_complaint) == 1 && !matches!(self.child.try_wait(), Ok(None))
        });
        let fate = self
            .child
            .try_wait()
            .ok()
            .flatten()
            .map_or("closed its output".into(), |status| format!("exited ({status})"));
        Foul::Died { fate, request, last_words: lock(&self.last_complaint).clone() }
    }
}

fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + GRACE;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tell("quit");
        self.input = None;
        wait_until(|| !matches!(self.child.try_wait(), Ok(None)));
        #[cfg(unix)]
        kill_group(self.child.id());
        self.child.kill().and_then(|()| self.child.wait()).ok();
        lock(&RUNNING).retain(|&id| id != self.child.id());
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    Pid::from_raw(leader as i32).and_then(|leader| kill_process_group(leader, Signal::KILL).ok());
}

/// Bots have process groups of their own, which Ctrl-C does not reach, so the arena must end them itself.
/// On Windows they share its console, and Ctrl-C does reach them.
pub(crate) fn end_bots_on_interrupt() -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
        thread::spawn(move || {
            for signal in &mut signals {
                let running = lock(&RUNNING);
                running.iter().copied().for_each(kill_group);
                signal_hook::low_level::emulate_default_handler(signal).ok();
            }
        });
    }
    Ok(())
}
