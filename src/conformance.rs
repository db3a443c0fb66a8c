//! Seeded properties that every registered game must have. A new game is tested by being registered.

use fastrand::Rng;

use crate::engine::{Engine, levels};
use crate::record::Record;
use crate::record::address::{Address, Match};
use crate::record::setup::{Level, Opponent, Setup};
use crate::rules::{Action, Game, Lesson, Mark, Move, Options, Outcome, Position};
use crate::saves::Saves;
use crate::saves::memory::MemoryStore;
use crate::session::{Event, Session};
use crate::testing::{endgame, wander};
use crate::tools::tournament::{play_out, variants};

/// Checks 60 random games of each kind, with random options and players.
fn for_random_games(mut check: impl FnMut(Match, &mut Rng)) {
    for game in Game::all() {
        let mut rng = Rng::with_seed(7);
        for _ in 0..60 {
            let pick =
                |options: Options, kind: &_| options.with(*kind, rng.usize(..kind.spec().values.len()));
            let options = game.rules().options().iter().fold(Options::default(), pick);
            let record = wander(Record::new(game, options), rng.usize(..50), &mut rng);
            let setup =
                Setup::new(Opponent::from_index(rng.usize(..6)), Mark::BOTH[rng.usize(..2)], rng.bool());
            check(Match { setup, record }, &mut rng);
        }
    }
}

#[test]
fn exactly_the_legal_moves_are_accepted() {
    for_random_games(|Match { record, .. }, _| {
        for position in record.positions() {
            let accepted: Vec<Move> =
                (0..=u8::MAX).map(Move).filter(|&chosen| position.after(chosen).is_some()).collect();
            assert_eq!(accepted, position.legal_moves().collect::<Vec<_>>());
            assert_eq!(accepted.is_empty(), position.outcome().is_some());
            for (_, child) in position.children() {
                let mover = position.to_move();
                assert_eq!((child.marks(mover) & position.vacant()).len(), 1);
                assert_eq!(child.marks(mover.other()), position.marks(mover.other()));
                assert_eq!(child.to_move(), mover.other());
            }
        }
    });
}

#[test]
fn every_line_counts_for_either_player() {
    let mut rng = Rng::with_seed(1);
    for game in Game::all() {
        for (&line, owner) in game.shape().lines.iter().flat_map(|line| Mark::BOTH.map(|owner| (line, owner)))
        {
            // The owner takes the line's cells when it can, and otherwise both play elsewhere at random.
            let attempt =
                |_| {
                    let mut position = Position::new(game, Options::default());
                    while !position.marks(owner).covers(line) {
                        let on_line =
                            |chosen: &Move| position.target(*chosen).is_ok_and(|cell| line.has(cell));
                        let (on, off): (Vec<Move>, Vec<Move>) = position.legal_moves().partition(on_line);
                        position = position.after(rng.choice(
                            if position.to_move() == owner && !on.is_empty() { on } else { off },
                        )?)?;
                    }
                    Some(position)
                };
            let position =
                (0..50_000).find_map(attempt).unwrap_or_else(|| panic!("{game:?} {line:?} is never made"));
            assert!(position.lines(owner).contains(&line));
            assert!(game.rules().keeps_score() || position.outcome() == Some(Outcome::Won(owner)));
        }
    }
}

#[test]
fn undo_restores_and_redo_repeats() {
    for_random_games(|played, _| {
        let mut session = Session::new(Match { setup: Setup::default(), ..played.clone() });
        for earlier in played.record.positions().iter().rev().skip(1) {
            session.apply(Event::Undo, 0);
            assert_eq!(session.position(), earlier);
        }
        played.record.actions().iter().for_each(|_| drop(session.apply(Event::Redo, 0)));
        assert_eq!(*session.record(), played.record);
    });
}

#[test]
fn addresses_links_and_saves_round_trip() {
    for_random_games(|played, _| {
        assert_eq!(Address::parse(&played.link()), Ok(Address::Play(played.clone())));
        for page in [Address::Play, Address::Review, Address::Retry].map(|page| page(played.clone())) {
            assert_eq!(Address::parse(&page.text()), Ok(page));
        }
        let (saves, mut session) = (Saves::new(Box::new(MemoryStore::default())), Session::new(played));
        session.apply(Event::Undo, 0);
        saves.save_session(&session, 0, None);
        assert_eq!(saves.session(session.record().game()), Some(session));
    });
}

#[test]
fn a_link_cut_anywhere_in_its_query_is_reported() {
    for_random_games(|played, _| {
        let link = played.link();
        for length in link.find('?').unwrap() + 2..link.len() {
            let why = Address::parse(&link[..length]).expect_err(&link[..length]);
            assert!(why.to_string().contains("cut short"));
        }
    });
}

#[test]
fn garbled_addresses_are_refused_or_give_legal_games() {
    for_random_games(|played, rng| {
        for _ in 0..30 {
            let mut garbled: Vec<char> = played.address("").chars().collect();
            let noise = if rng.bool() { rng.char(..) } else { rng.char(' '..='z') };
            garbled.insert(rng.usize(..=garbled.len()), noise);
            if let Ok(address) = Address::parse(&String::from_iter(garbled)) {
                assert_eq!(Address::parse(&address.text()), Ok(address));
            }
        }
    });
}

#[test]
fn every_level_finishes_a_game() {
    let (mut rng, mut engine) = (Rng::with_seed(3), Engine::new(3));
    for (_, blank) in variants() {
        for level in [Level::Random, Level::Easy, Level::Medium, Level::Hard] {
            assert!(play_out(&blank, |record| levels::choose(level, record.position(), &mut rng)).is_over());
        }
        let late = endgame(&blank, blank.position().vacant().len().min(10), &mut rng);
        assert!(play_out(&late, |record| engine.choose(Level::Perfect, record.position())).is_over());
    }
}

#[test]
fn pictures_show_legal_games() {
    for game in Game::all() {
        let about = game.rules().about();
        assert_eq!(Address::parse(about.id), Ok(Address::Choices(game)));
        for moves in about.lessons.iter().map(|Lesson(_, moves)| *moves).chain([about.sample]) {
            let mut record = Record::new(game, Options::default());
            assert_eq!(
                moves.iter().try_for_each(|&chosen| record.push(Action::Place(Move(chosen)))),
                Ok(()),
                "{moves:?}"
            );
        }
    }
}
