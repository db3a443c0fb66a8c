//! Teaches the network from nothing. Each generation plays games with the last one's weights, and studies recent games.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use fastrand::Rng;
use noughts_engine::ultimate::network::{Network, pack};
use noughts_engine::ultimate::search::{Search, Tuning};

use super::learner::{Example, Learner};
use super::training_games;
use crate::files::{read, write_atomically};

/// The most generations whose games are studied.
const WINDOW: usize = 24;
const TREE_MEGABYTES: usize = 4;
/// Examples studied for each game played. A game has about 50.
const STUDY_PER_GAME: usize = 500;
const FIRST_RATE: f32 = 0.002;
const LAST_RATE: f32 = 0.000_05;
/// While the network is poor, many quick games teach more than a few careful ones.
const FIRST_PLAYOUTS: f32 = 10.0;
const LAST_PLAYOUTS: f32 = 100.0;
/// It explores a little more than in play, so that the network's blind spots get looked into.
const STYLE: Tuning = Tuning { exploration: 0.25, averaging: 0.3, caution: 0.5 };

pub struct Training<'a> {
    /// Holds each generation's games and weights.
    pub folder: &'a str,
    pub generations: usize,
    /// In each generation.
    pub games: usize,
}

impl Training<'_> {
    /// The last generation's weights. Each has its own seed, so stopping and resuming changes nothing.
    pub fn run(&self) -> io::Result<Vec<u8>> {
        let is_done = |generation: &usize| Path::new(&self.file(*generation, "learner")).exists();
        let done = (1..=self.generations).take_while(is_done).count();
        let mut learner = match done {
            0 => Learner::new(&mut Rng::with_seed(0)),
            _ => self.load(done, "learner", Learner::restore)?,
        };
        let recent = (done.saturating_sub(WINDOW) + 1..=done)
            .map(|past| self.load(past, "games", training_games::examples));
        let mut recent = recent.collect::<io::Result<VecDeque<Vec<Example>>>>()?;
        for generation in done + 1..=self.generations {
            let mut rng = Rng::with_seed(generation as u64);
            let progress = generation as f32 / self.generations as f32;
            let playouts = (FIRST_PLAYOUTS + progress * (LAST_PLAYOUTS - FIRST_PLAYOUTS)) as u32;
            let mut search = Search::new(Network::new(&learner.rounded()), TREE_MEGABYTES);
            search.tuning = STYLE;
            let games: Vec<u8> =
                (0..self.games).flat_map(|_| training_games::play(&mut search, playouts, &mut rng)).collect();

            recent.push_back(training_games::examples(&games).expect("the search plays legal moves"));
            // The first generations' games are soon out of date.
            while recent.len() > WINDOW.min(generation.div_ceil(2)) {
                recent.pop_front();
            }
            let rate = FIRST_RATE * (LAST_RATE / FIRST_RATE).powf(progress * progress);
            let examples = recent.make_contiguous().concat();
            let error = learner.study(&examples, self.games * STUDY_PER_GAME, rate, &mut rng);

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
    fn a_stopped_training_ends_as_it_would_have_and_damage_is_named() {
        let folder = env::temp_dir().join(format!("noughts-training-{}", std::process::id()));
        let training = Training { folder: folder.to_str().unwrap(), generations: 4, games: 2 };
        let unbroken = training.run().unwrap();
        assert_ne!(unbroken, read(training.file(3, "weights")).unwrap());
        fs::remove_file(training.file(4, "learner")).unwrap();
        assert!(training.run().unwrap() == unbroken);
        fs::write(training.file(4, "learner"), "cut short").unwrap();
        assert!(training.run().unwrap_err().to_string().contains("4.learner is damaged"));
        fs::remove_dir_all(folder).unwrap();
    }
}
