//! Files are read in another process, under limits, so that none can crash or hang the program that asks.
//!
//! That process is the same program, started with [`ARGUMENT`]. It reads one file after another, since starting it
//! costs more than reading most papers.

use std::{
    env,
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    sync::{
        Mutex, OnceLock, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use longarc_formats::Reading;
use serde::{Deserialize, Serialize};

use super::File;

const ARGUMENT: &str = "--read-files-from-standard-input";
const OUT_OF_MEMORY: i32 = 77;
const GLANCE: Duration = Duration::from_millis(20);
/// After a larger file the process ends, and so gives its memory back.
const SMALL_FILE: usize = 16 << 20;

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
static IDLE: Mutex<Option<Reader>> = Mutex::new(None);

/// A program calls this first of all, or else reads files in its own process. In the reading process it never returns.
pub fn isolate_reading() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        process::exit(i32::from(serve().is_err()));
    }
    // On Linux this name still leads to the running program after an update has replaced its file.
    let running = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    if let Some(program) = running.or_else(|| env::current_exe().ok()) {
        PROGRAM.set(program).ok();
    }
}

#[derive(Serialize, Deserialize)]
struct Request {
    name: String,
    bytes: usize,
    beside: Option<usize>,
    most_megabytes: usize,
}

/// The error is why the file cannot be read.
type Answer = Result<Reading, String>;

/// Gives up as soon as `is_wanted` says no. The error is the cause, without the file's name.
pub(super) fn read(file: &File, is_wanted: &dyn Fn() -> bool) -> Result<Reading, String> {
    let Some(program) = PROGRAM.get() else { return file.read_here() };
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let waiting = idle().take().and_then(|mut reader| matches!(reader.child.try_wait(), Ok(None)).then_some(reader));
    let started = waiting.map_or_else(|| Reader::start(program), Ok);
    let mut reader = started.map_err(|error| format!("the process that reads files could not start: {error}"))?;
    let answer = reader.ask(file, is_wanted)?;
    if file.bytes.len() <= SMALL_FILE {
        *idle() = Some(reader);
    }
    answer
}

struct Reader {
    child: Child,
    answers: Receiver<Answer>,
}

impl Reader {
    fn start(program: &Path) -> io::Result<Self> {
        let mut command = Command::new(program);
        let mut child =
            command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (sender, answers) = mpsc::channel();
        let lines = BufReader::with_capacity(1 << 16, child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?).lines();
        let parsed = lines.map_while(|line| serde_json::from_str(&line.ok()?).ok());
        thread::spawn(move || parsed.for_each(|answer| drop(sender.send(answer))));
        Ok(Self { child, answers })
    }

    /// After an error the process is of no more use.
    fn ask(&mut self, file: &File, is_wanted: &dyn Fn() -> bool) -> Result<Answer, String> {
        let limit = |variable, usual| env::var(variable).ok().and_then(|value| value.parse().ok()).unwrap_or(usual);
        let size = file.bytes.len() >> 20;
        let most_megabytes = limit("LONGARC_READ_MEGABYTES", 2048 + 3 * size);
        let most_seconds = limit("LONGARC_READ_SECONDS", 60 + size);
        let request = Request {
            name: file.name(),
            bytes: file.bytes.len(),
            beside: file.beside.as_ref().map(Vec::len),
            most_megabytes,
        };
        if let Some(input) = &mut self.child.stdin {
            // If the process has ended, its status says why.
            let line = format!("{}\n", serde_json::json!(request));
            let parts = [line.as_bytes(), &file.bytes, file.beside.as_deref().unwrap_or_default()];
            parts.iter().try_for_each(|part| input.write_all(part)).ok();
        }
        let started = Instant::now();
        while is_wanted() && started.elapsed() < Duration::from_secs(most_seconds as u64) {
            match self.answers.recv_timeout(GLANCE) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.child.stdin.take();
                    return Err(match self.child.wait().ok().and_then(|status| status.code()) {
                        Some(OUT_OF_MEMORY) => past(format!("{most_megabytes} MB of memory")),
                        _ => "the file is damaged: it crashed the process that read it".into(),
                    });
                }
            }
        }
        Err(past(format!("{most_seconds} seconds")))
    }
}

fn past(limit: String) -> String {
    format!("reading the file takes more than the limit of {limit}. It may be damaged. If it is only large, split it")
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Reading has a thread of its own, so that this one sees at once when the program that asks is gone.
fn serve() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut line = String::new();
    while input.read_line(&mut line)? > 0 {
        let Request { name, bytes, beside, most_megabytes } = serde_json::from_str(&std::mem::take(&mut line))?;
        let mut file = File { path: name.into(), bytes: vec![0; bytes], beside: beside.map(|size| vec![0; size]) };
        input.read_exact(&mut file.bytes)?;
        input.read_exact(file.beside.as_deref_mut().unwrap_or_default())?;
        let answer = move || {
            let (_reading, done) = mpsc::channel::<()>();
            thread::spawn(move || {
                while done.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                    if memory_stats::memory_stats().is_some_and(|used| used.physical_mem >> 20 > most_megabytes) {
                        process::exit(OUT_OF_MEMORY);
                    }
                }
            });
            let mut json = serde_json::to_vec(&file.read_here())?;
            json.push(b'\n');
            io::stdout().write_all(&json)
        };
        thread::Builder::new().stack_size(8 << 20).spawn(answer)?;
    }
    Ok(())
}
