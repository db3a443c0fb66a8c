//! Seeded properties that every registered game must have. A new game is tested by being registered.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::address::{Address, BadAddress, Match, Opponent, Setup};
use crate::messages::{Question, decode, encode};
use crate::record::Record;
use crate::referee::{RoundId, Series};
use crate::rules::{Action, BoardView, Cells, Game, Mark, Move, OptionKind, Options, Position};
use crate::testing::wander;

prop_compose! {
    /// Any game, with any options and players, played at random for up to 50 actions.
    fn any_match()(
        game in select(Game::all().collect::<Vec<_>>()),
        choices in any::<[Index; 3]>(),
        opponent in select(&Opponent::ALL[..]),
        you in select(&Mark::BOTH[..]),
        by_link in any::<bool>(),
        length in 0..50usize,
        seed in any::<u64>(),
    ) -> Match {
        let pick = |options: Options, (kind, choice): (OptionKind, Index)| {
            options.with(kind, choice.index(kind.values().len()))
        };
        let options = OptionKind::ALL.into_iter().zip(choices).fold(Options::default(), pick);
        let setup = Setup::new(opponent, you, by_link);
        let options = if setup.may_be_timed() { options } else { options.without_time() };
        let record = wander(Record::new(game, options), length, &mut Rng::with_seed(seed));
        // With no moves after it, a cut in the round would leave a whole link to the same game.
        let series = Series { draws: u32::from(by_link), ..Series::default() };
        let round = (length % 2 == 1).then_some((RoundId::from_bits(seed), series));
        Match { round, ..Match::new(setup, record) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn exactly_the_legal_moves_are_accepted(played in any_match()) {
        for position in played.record.positions() {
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
    }

    #[test]
    fn the_view_shows_the_marks_and_opens_one_square_for_each_legal_move(played in any_match()) {
        let (position, view) = (played.record.position(), played.record.position().view());
        assert!(view.squares.iter().all(|square| square.mark == position.mark_at(square.cell)));
        for chosen in view.shape.moves() {
            let open: Vec<_> = view.squares_of(chosen).filter(|square| square.is_open).map(|square| square.cell).collect();
            assert_eq!(open, Vec::from_iter(position.target(chosen)));
        }
        assert!(position.outcome().is_none() || view.squares.iter().all(|square| !square.is_leaving));
    }

    #[test]
    fn groups_show_where_this_move_and_the_next_may_go(played in any_match()) {
        let (position, view) = (played.record.position(), played.record.position().view());
        let open = |view: &BoardView| -> Cells {
            view.groups.iter().filter(|group| group.is_open).map(|group| group.cells).collect()
        };
        assert_eq!(view.groups.is_empty(), !view.shape.has_groups);
        for square in view.squares.iter().filter(|_| view.shape.has_groups) {
            assert_eq!(square.is_open, (open(&view) & position.vacant()).has(square.cell));
            let after = position.after(view.shape.move_to(square.cell));
            assert_eq!(square.sends_to, after.map_or(Cells::NONE, |after| open(&after.view())));
        }
    }

    #[test]
    fn addresses_links_and_messages_round_trip(played in any_match()) {
        assert_eq!(Address::parse(&played.link()), Ok(Address::Play(played.clone())));
        let pages = [Address::Play, Address::Review, |played| Address::Moment(played, 1), |played| Address::Retry(played, None)];
        for page in pages.map(|page| page(played.clone())) {
            assert_eq!(Address::parse(&page.text()), Ok(page));
        }
        let question = Question::Review(played.record);
        assert_eq!(decode(&encode(&question)), Some(question));
    }

    #[test]
    fn a_link_cut_anywhere_in_its_query_is_reported(played in any_match()) {
        let link = played.link();
        for length in link.find('?').unwrap() + 2..link.len() {
            assert_eq!(Address::parse(&link[..length]), Err(BadAddress::CutShort), "{}", &link[..length]);
        }
    }

    #[test]
    fn garbled_addresses_are_refused_or_give_legal_games(
        played in any_match(),
        noises in prop::collection::vec((any::<Index>(), any::<char>()), 30),
    ) {
        for (place, noise) in noises {
            let mut garbled = played.address("");
            garbled.insert(place.index(garbled.len() + 1), noise);
            if let Ok(address) = Address::parse(&garbled) {
                assert_eq!(Address::parse(&address.text()), Ok(address));
            }
        }
    }
}

#[test]
fn every_line_counts_for_either_player() {
    let mut rng = Rng::with_seed(1);
    // A line in a small board wins only that board, as the tests of the rules show for each.
    for game in Game::all().filter(|game| !game.shape().has_groups) {
        for (&line, owner) in game.shape().lines.iter().flat_map(|line| Mark::BOTH.map(|owner| (line, owner)))
        {
            // The owner takes the line's cells when it can, and otherwise both play elsewhere at random.
            let attempt = |_| {
                let mut position = Position::new(game, Options::default());
                while !position.marks(owner).covers(line) {
                    let on_line = |chosen: &Move| position.target(*chosen).is_ok_and(|cell| line.has(cell));
                    let (on, off): (Vec<Move>, Vec<Move>) = position.legal_moves().partition(on_line);
                    let choices = if position.to_move() == owner && !on.is_empty() { on } else { off };
                    position = position.after(rng.choice(choices)?)?;
                }
                Some(position)
            };
            let position =
                (0..50_000).find_map(attempt).unwrap_or_else(|| panic!("{game:?} {line:?} is never made"));
            assert!(position.lines(owner).contains(&line));
            assert!(position.points(owner) > Some(0) || position.outcome().is_some());
        }
    }
}

#[test]
fn pictures_show_legal_games() {
    for game in Game::all() {
        let about = game.about();
        assert_eq!(Address::parse(about.id), Ok(Address::Choices(game)));
        for moves in about.lessons.iter().chain([&about.sample]) {
            let mut record = Record::new(game, Options::default());
            let played = moves.iter().try_for_each(|&chosen| record.push(Action::Place(Move(chosen))));
            assert_eq!(played, Ok(()), "{moves:?}");
        }
    }
}
