//! Messages and the progress bar, on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{Arc, Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressStyle};
use longarc_engine::{
    Report,
    wire::{EncoderState, Notice, Progress, Stage},
};

/// The bar shows only on a terminal.
#[derive(Clone, Default)]
pub struct Console(Arc<Mutex<Option<(Stage, ProgressBar)>>>);

impl Console {
    pub fn say(&self, message: impl Display) {
        self.clear();
        writeln!(io::stderr(), "{message}").ok();
    }

    pub fn clear(&self) {
        if let Some((_, bar)) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            bar.finish_and_clear();
        }
    }

    pub fn report(&self, report: Report) {
        match report {
            Report::Progress(progress) => self.show(progress),
            Report::Warning { file, warning } => self.say(format!("warning: {}: {warning}", file.display())),
            Report::Failure(error) => self.say(format!("error: {error}")),
        }
    }

    pub fn notice(&self, notice: Notice) {
        match notice {
            Notice::Importing { progress } => self.show(progress),
            Notice::Overview { overview } => match (overview.encoder, overview.retraining) {
                (EncoderState::Downloading { done, total, .. }, _) => {
                    self.show(Progress { stage: Stage::Downloading, done, total });
                }
                (_, Some(progress)) => self.show(progress),
                (_, None) => self.clear(),
            },
            Notice::Problem { message } => self.say(format!("warning: {message}")),
            Notice::Papers { .. } | Notice::Marks { .. } => {}
        }
    }

    fn show(&self, Progress { stage, done, total }: Progress) {
        let name = match stage {
            Stage::Importing => "Importing",
            Stage::Downloading => "Downloading",
            Stage::Reading => "Reading",
            Stage::Training => "Training",
        };
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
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
