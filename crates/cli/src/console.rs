//! Results on standard output; messages and the progress bar on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use indicatif::{ProgressBar, ProgressStyle};
use longarc_engine::{
    Error, Report,
    wire::{EncoderState, Notice, Progress, Stage},
};

/// The bar shows only on a terminal.
#[derive(Clone, Default)]
pub struct Console(Arc<Mutex<Shown>>);

#[derive(Default)]
struct Shown {
    bar: Option<(Stage, ProgressBar)>,
    device: Option<String>,
}

/// A name may hold characters that would steer the terminal.
fn harmless(text: impl Display) -> String {
    text.to_string().replace(|sign: char| sign.is_control() && sign != '\n', "\u{fffd}")
}

impl Console {
    pub fn say(&self, message: impl Display) {
        self.clear();
        writeln!(io::stderr(), "{}", harmless(message)).ok();
    }

    pub fn print(&self, result: impl Display) -> Result<(), Error> {
        self.clear();
        writeln!(io::stdout(), "{}", harmless(result).trim_end()).map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Error::OutputClosed,
            _ => Error::File { path: "standard output".into(), cause: error.to_string() },
        })
    }

    pub fn clear(&self) {
        if let Some((_, bar)) = self.shown().bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Once, and again whenever it changes.
    pub fn name_device(&self, device: String) {
        let before = self.shown().device.replace(device.clone());
        if before.as_ref() != Some(&device) {
            self.say(format!("Running on {device}."));
        }
    }

    pub fn report(&self, report: Report) {
        match report {
            Report::Progress(progress) => self.show(progress),
            Report::Device(device) => self.name_device(device),
            Report::Warning { file, warning } => self.say(format!("warning: {}: {warning}", file.display())),
            Report::Failure(error) => self.say(format!("error: {error}")),
        }
    }

    pub fn notice(&self, notice: Notice) {
        let is_device_named = self.shown().device.is_some();
        if let Notice::Overview { overview } = &notice
            && is_device_named
        {
            self.name_device(overview.device.clone());
        }
        match notice {
            Notice::Importing { progress } => self.show(progress),
            Notice::Overview { overview } => match (overview.encoder, overview.retraining) {
                (EncoderState::Downloading { done, total, .. }, _) => {
                    self.show(Progress { stage: Stage::Downloading, done, total });
                }
                (_, Some(retraining)) => self.show(retraining.progress),
                (_, None) => self.clear(),
            },
            Notice::Problem { message } => self.say(format!("warning: {message}")),
            Notice::Retrained { .. } | Notice::Papers { .. } | Notice::Marks { .. } => {}
        }
    }

    fn shown(&self) -> MutexGuard<'_, Shown> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, Progress { stage, done, total }: Progress) {
        let name = match stage {
            Stage::Importing => "Importing",
            Stage::Downloading => "Downloading",
            Stage::Reading => "Reading",
            Stage::Training => "Training",
            Stage::Testing => "Testing",
        };
        let current = &mut self.shown().bar;
        if let Some((_, bar)) = current.take_if(|(shown, _)| *shown != stage) {
            bar.finish_and_clear();
        }
        let (_, bar) = current.get_or_insert_with(|| {
            // A download is told of even where no bar shows.
            if stage == Stage::Downloading {
                writeln!(io::stderr(), "Downloading the encoder. This happens once.").ok();
            }
            let style = ProgressStyle::with_template("{prefix:12} {bar:40} {percent:>3}%  {eta} left");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
            (stage, ProgressBar::new(1).with_style(style).with_prefix(name))
        });
        bar.set_length(total.max(done + 1) as u64);
        bar.set_position(if total == 0 { 0 } else { done as u64 });
    }
}
