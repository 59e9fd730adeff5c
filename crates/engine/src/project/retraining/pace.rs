//! How long a training will take, from how long its steps have taken.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use crate::wire::{Progress, Stage};

const TELL_EVERY: Duration = Duration::from_millis(250);
/// Of training steps, before there is a time left, and before an estimate stands.
const FIRST_GUESS: Duration = Duration::from_millis(700);
const SETTLED: Duration = Duration::from_secs(3);

pub struct Pace(Mutex<Timings>);

#[derive(Default)]
struct Timings {
    begun: Option<Instant>,
    told: Option<Instant>,
    /// The first step need not be step 0, since a training may be resumed.
    first_step: Option<(Instant, usize)>,
    latest_step: Option<(Instant, Progress)>,
}

impl Pace {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Says whether it is time to tell the user again.
    pub fn hear(&self, now: Instant, progress: Progress) -> bool {
        let mut timings = self.timings();
        timings.begun.get_or_insert(now);
        if progress.stage == Stage::Training {
            timings.first_step.get_or_insert((now, progress.done));
            timings.latest_step = Some((now, progress));
        }
        let is_due = timings.told.is_none_or(|told| now - told >= TELL_EVERY);
        if is_due {
            timings.told = Some(now);
        }
        is_due
    }

    pub fn is_settled(&self) -> bool {
        self.timings().left(SETTLED).is_some()
    }

    pub fn seconds_left(&self) -> Option<u32> {
        self.timings().left(FIRST_GUESS).map(seconds)
    }

    /// From the first word of progress to the last step.
    pub fn seconds_in_all(&self) -> u32 {
        let timings = self.timings();
        let spent = timings.begun.zip(timings.latest_step).map(|(begun, (latest, _))| latest - begun);
        seconds(spent.unwrap_or_default() + timings.left(Duration::ZERO).unwrap_or_default())
    }

    fn timings(&self) -> MutexGuard<'_, Timings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Timings {
    fn left(&self, least_timed: Duration) -> Option<Duration> {
        let ((first, from), (latest, Progress { done, total, .. })) = self.first_step.zip(self.latest_step)?;
        let left = || (latest - first).mul_f64(total.saturating_sub(done) as f64 / (done - from) as f64);
        (done > from && latest - first >= least_timed).then(left)
    }
}

fn seconds(time: Duration) -> u32 {
    time.as_secs_f64().ceil() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_steps_since_a_resumed_start() {
        let (pace, start) = (Pace::new(), Instant::now());
        let hear = |millis, stage, done| {
            pace.hear(start + Duration::from_millis(millis), Progress { stage, done, total: 100 })
        };
        assert!(hear(0, Stage::Reading, 0));
        assert!(hear(5000, Stage::Training, 60));
        assert!(!hear(5100, Stage::Training, 61));
        assert_eq!(pace.seconds_left(), None);
        hear(7000, Stage::Training, 70);
        assert_eq!((pace.seconds_left(), pace.seconds_in_all(), pace.is_settled()), (Some(6), 13, false));
        hear(9000, Stage::Training, 80);
        assert!(pace.is_settled());
    }
}
