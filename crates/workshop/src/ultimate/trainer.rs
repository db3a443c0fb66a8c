//! Teaches the network from nothing. Each generation plays games with the last one's weights, and studies recent games.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use fastrand::Rng;
use noughts_engine::ultimate::network::{Network, pack};
use noughts_engine::ultimate::search::{Search, Style};

use super::learner::{Learner, Lesson};
use super::practice;
use crate::files::{read, write_atomically};

/// The most generations whose games are studied.
const WINDOW: usize = 24;
const TREE_MEGABYTES: usize = 4;
/// Lessons studied for each game played. A game has about 50.
const STUDY_PER_GAME: usize = 500;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_05;
/// While the network is poor, many quick games teach more than a few careful ones.
const FIRST_PLAYOUTS: f32 = 10.0;
const LAST_PLAYOUTS: f32 = 100.0;
/// A little more curious than in play, so that the network's blind spots get looked into.
const STYLE: Style = Style { curiosity: 0.25, averaging: 0.3, caution: 0.5 };

pub struct Course<'a> {
    /// Holds each generation's games and weights.
    pub folder: &'a str,
    pub generations: usize,
    /// In each generation.
    pub games: usize,
}

impl Course<'_> {
    /// The last generation's weights. Each has its own seed, so stopping and resuming changes nothing.
    pub fn run(&self) -> io::Result<Vec<u8>> {
        let is_done = |generation: &usize| Path::new(&self.file(*generation, "learner")).exists();
        let done = (1..=self.generations).take_while(is_done).count();
        let mut learner = match done {
            0 => Learner::new(&mut Rng::with_seed(0)),
            _ => self.load(done, "learner", Learner::restore)?,
        };
        let recent =
            (done.saturating_sub(WINDOW) + 1..=done).map(|past| self.load(past, "games", practice::lessons));
        let mut recent = recent.collect::<io::Result<VecDeque<Vec<Lesson>>>>()?;
        for generation in done + 1..=self.generations {
            let mut rng = Rng::with_seed(generation as u64);
            let progress = generation as f32 / self.generations as f32;
            let playouts = (FIRST_PLAYOUTS + progress * (LAST_PLAYOUTS - FIRST_PLAYOUTS)) as u32;
            let mut search = Search::new(Network::new(&learner.rounded()), TREE_MEGABYTES);
            search.style = STYLE;
            let games: Vec<u8> =
                (0..self.games).flat_map(|_| practice::play(&mut search, playouts, &mut rng)).collect();

            recent.push_back(practice::lessons(&games).expect("the search plays legal moves"));
            // The first generations' games are soon out of date.
            while recent.len() > WINDOW.min(generation.div_ceil(2)) {
                recent.pop_front();
            }
            let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(progress * progress);
            let lessons = recent.make_contiguous().concat();
            let error = learner.study(&lessons, self.games * STUDY_PER_GAME, rate, &mut rng);

            write_atomically(&self.file(generation, "games"), &games)?;
            write_atomically(&self.file(generation, "weights"), &pack(&learner.rounded()))?;
            write_atomically(&self.file(generation, "learner"), &learner.save())?;
            eprintln!(
                "generation {generation} of {}: {playouts} playouts, error {error:.4}",
                self.generations
            );
        }
        Ok(pack(&learner.rounded()))
    }

    fn file(&self, generation: usize, kind: &str) -> String {
        format!("{}/{generation}.{kind}", self.folder)
    }

    fn load<T>(&self, generation: usize, kind: &str, parse: fn(&[u8]) -> Option<T>) -> io::Result<T> {
        let path = self.file(generation, kind);
        parse(&read(&path)?)
            .ok_or_else(|| io::Error::other(format!("{path} is damaged: delete the folder to start again")))
    }
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use super::*;

    #[test]
    fn a_stopped_course_ends_as_it_would_have_and_damage_is_named() {
        let folder = env::temp_dir().join(format!("noughts-course-{}", std::process::id()));
        let course = Course { folder: folder.to_str().unwrap(), generations: 4, games: 2 };
        let unbroken = course.run().unwrap();
        assert_ne!(unbroken, read(course.file(3, "weights")).unwrap());
        fs::remove_file(course.file(4, "learner")).unwrap();
        assert!(course.run().unwrap() == unbroken);
        fs::write(course.file(4, "learner"), "cut short").unwrap();
        assert!(course.run().unwrap_err().to_string().contains("4.learner is damaged"));
        fs::remove_dir_all(folder).unwrap();
    }
}
