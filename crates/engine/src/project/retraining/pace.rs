//! How long a training will take, from how long its latest steps have taken.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use crate::wire::{Progress, Stage};

const TELL_EVERY: Duration = Duration::from_millis(250);
/// Of training steps: before there is a time left, before an estimate stands, and the most that count.
const FIRST_GUESS: Duration = Duration::from_millis(700);
const SETTLED: Duration = Duration::from_secs(3);
const REMEMBERED: Duration = Duration::from_secs(20);

pub struct Pace {
    expected_step: Option<Duration>,
    timings: Mutex<Timings>,
}

#[derive(Default)]
struct Timings {
    begun: Option<Instant>,
    told: Option<Instant>,
    steps: VecDeque<(Instant, Progress)>,
}

impl Pace {
    /// Steps far quicker than expected are taken for the easy first ones of a deep training.
    pub fn new(expected_step: Option<Duration>) -> Self {
        Self { expected_step, timings: Mutex::default() }
    }

    /// Says whether it is time to tell the user again.
    pub fn hear(&self, now: Instant, progress: Progress) -> bool {
        let mut timings = self.timings();
        timings.begun.get_or_insert(now);
        let is_first_step = progress.stage == Stage::Training && timings.steps.is_empty();
        if progress.stage == Stage::Training {
            timings.steps.push_back((now, progress));
        }
        while timings.steps.get(1).is_some_and(|(time, _)| now - *time > REMEMBERED) {
            timings.steps.pop_front();
        }
        let is_due = is_first_step || timings.told.is_none_or(|told| now - told >= TELL_EVERY);
        if is_due {
            timings.told = Some(now);
        }
        is_due
    }

    pub fn has_begun(&self) -> bool {
        !self.timings().steps.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        self.timings().step(SETTLED).is_some()
    }

    /// The time until the first step, and the steps from there on. A resumed training does not begin at step 0.
    pub fn beginning(&self) -> (Duration, usize) {
        let timings = self.timings();
        let first = timings.begun.zip(timings.steps.front());
        first.map(|(begun, (time, step))| (*time - begun, step.total - step.done)).unwrap_or_default()
    }

    pub fn step(&self) -> Option<Duration> {
        self.timings().step(Duration::ZERO)
    }

    pub fn seconds_left(&self) -> Option<u32> {
        let timings = self.timings();
        let Progress { done, total, .. } = timings.steps.back()?.1;
        let is_telling = |step: &Duration| self.expected_step.is_none_or(|it| 2 * *step > it || 2 * done > total);
        let step = timings.step(FIRST_GUESS).filter(is_telling).or(self.expected_step)?;
        Some(seconds(step.mul_f64((total - done) as f64)))
    }

    fn timings(&self) -> MutexGuard<'_, Timings> {
        self.timings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Timings {
    fn step(&self, least_timed: Duration) -> Option<Duration> {
        let (&(first, from), &(latest, to)) = self.steps.front().zip(self.steps.back())?;
        let is_timed = to.done > from.done && latest - first >= least_timed;
        is_timed.then(|| (latest - first).div_f64((to.done - from.done) as f64))
    }
}

pub fn seconds(time: Duration) -> u32 {
    time.as_secs_f64().ceil() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(expected_step: Option<Duration>, steps: &[(u64, usize)]) -> Pace {
        let (pace, start) = (Pace::new(expected_step), Instant::now());
        pace.hear(start, Progress { stage: Stage::Reading, done: 0, total: 9 });
        for &(second, done) in steps {
            pace.hear(start + Duration::from_secs(second), Progress { stage: Stage::Training, done, total: 100 });
        }
        pace
    }

    #[test]
    fn the_time_left_follows_from_the_steps_since_a_resumed_start() {
        assert_eq!(heard(None, &[(5, 60)]).seconds_left(), None);
        let pace = heard(None, &[(5, 60), (7, 68)]);
        assert_eq!((pace.beginning(), pace.seconds_left()), ((Duration::from_secs(5), 40), Some(8)));
    }

    #[test]
    fn easy_first_steps_promise_nothing() {
        let expected = Some(Duration::from_secs(1));
        assert_eq!(heard(expected, &[(0, 0), (2, 20)]).seconds_left(), Some(80));
        assert_eq!(heard(expected, &[(0, 0), (2, 20), (22, 30), (44, 41)]).seconds_left(), Some(118));
    }
}
