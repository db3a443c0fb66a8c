use noughts_game::live::Code;
use noughts_game::messages::{Advice, Answer, Assessment, Forecast, Reason};
use noughts_game::referee::Player;
use noughts_game::rules::{Cell, Cells, Mark, Move};
use noughts_progress::{Fate, PlayerId};

use crate::round::{Round, Seating};
use crate::saves::aids::Aid;
use crate::saves::arrival::Opening;
use crate::saves::players::Profile;
use crate::saves::preferences::Playing;
use crate::saves::{Change, rounds};
use crate::screens::aids::{Aids, Switch};
use crate::screens::hints::Stage;
use crate::screens::play::{Act, Play};
use crate::screens::{Pointer, Remark, Screen, Signal};
use crate::testing::{Tab, address, moves};

const CHILD: PlayerId = PlayerId(7);
const NO_MARKS: [[u8; 0]; 2] = [[]; 2];

fn switch(tab: &Tab, player: PlayerId, aid: Aid, is_on: bool) {
    tab.act(&mut tab.show(Aids::default()), Switch { player, aid, is_on });
}

fn with_helper() -> Tab {
    let tab = Tab::new();
    switch(&tab, PlayerId::FIRST, Aid::Helper, true);
    tab
}

/// The parent is the device's first player, and the child sits opposite.
fn with_child(aid: Aid) -> Tab {
    let tab = Tab::new();
    let child = Profile { id: CHILD, ..Profile::default() }.fact(&tab.saves());
    tab.apply(Change::Fact(child));
    let partner = tab.saves().edit(|playing: &mut Playing| playing.partner = Some(CHILD));
    tab.apply(partner);
    switch(&tab, CHILD, aid, true);
    tab
}

/// The winning squares, and those to block.
fn marks(play: &Play) -> [Vec<u8>; 2] {
    [play.turn.helping.winning, play.turn.helping.to_block]
        .map(|cells| cells.iter().map(|Cell(cell)| cell).collect())
}

#[test]
fn it_marks_the_squares_that_win_and_those_to_block_in_every_game() {
    let tab = with_helper();
    for (address, winning, to_block) in [
        ("classic?moves=1-4-2-5", &[3][..], &[6][..]),
        ("pyramid?moves=3-5-2-7", &[4], &[6]),
        // X's 1 leaves, and so makes no line with 5.
        ("advanced?moves=1-4-5-2-8-3", &[], &[]),
        ("four-in-a-row?moves=424242", &[18], &[16]),
        ("five-by-five?moves=1-6-2-7", &[3], &[8]),
        ("ultimate?moves=59-95-58-85", &[57], &[]),
        ("misere?moves=1-4-2-5", &[], &[]),
    ] {
        assert_eq!(marks(&tab.begin(address)), [winning, to_block], "{address}");
    }
    assert_eq!(marks(&Tab::new().begin("classic?moves=1-4-2-5")), NO_MARKS);
}

#[test]
fn it_asks_once_before_a_move_that_loses_at_once() {
    let tab = with_helper();
    for (game, before, losing) in
        [("classic", "1-4-9-5", 2), ("misere", "1-4-2-5", 3), ("four-in-a-row", "1-2-1-2-7-2", 7)]
    {
        let mut play = tab.begin(&format!("{game}?moves={before}"));
        tab.press(&mut play, &[losing]);
        assert_eq!(
            (moves(&play), play.remark()),
            (before.into(), Remark::Helper(Pointer::Doubt(Move(losing))))
        );
        tab.press(&mut play, &[losing]);
        assert_eq!(moves(&play), format!("{before}-{losing}"));
    }
}

#[test]
fn it_does_not_ask_about_a_safe_move_or_when_every_move_loses() {
    let tab = with_helper();
    for (before, chosen) in [("1-4-9-5", 6), ("2-1-6-5-8-7", 9)] {
        let mut play = tab.begin(&format!("classic?moves={before}"));
        tab.press(&mut play, &[chosen]);
        assert_eq!(moves(&play), format!("{before}-{chosen}"));
    }
}

#[test]
fn a_hint_goes_straight_to_the_square() {
    let tab = with_helper();
    let mut play = tab.begin("classic?vs=hard&moves=1-4-9-5");
    tab.press(&mut play, &[2]);
    tab.act(&mut play, Act::Hint);
    let outlook = Assessment::Proved(Forecast::Draw);
    let advice = Advice {
        chosen: Move(6),
        reason: Reason::Blocks,
        number: 0,
        cells: Cells::NONE,
        outlook,
        is_shared: false,
    };
    tab.answer(&mut play, Answer::Hint(advice));
    assert_eq!(play.turn.coaching.hints.stage(), Stage::Move);
    assert!(matches!(play.remark(), Remark::Hint(hint) if !hint.is_nudge));
}

#[test]
fn it_counts_as_help_even_if_it_is_switched_off_before_the_win() {
    let tab = with_helper();
    let mut play = tab.begin("classic?vs=easy&moves=1-4-2-5");
    switch(&tab, PlayerId::FIRST, Aid::Helper, false);
    tab.signal(&mut play, Signal::Wake);
    assert_eq!(marks(&play), NO_MARKS);
    let mut play = tab.beside().revisit(&address(&play));
    tab.press(&mut play, &[3]);
    assert_eq!(tab.results("classic?vs=easy"), [0, 1, 0, 0]);
    tab.act(&mut play, Act::NextRound);
    assert_eq!(play.round.had_helper, [false; 2]);
}

#[test]
fn it_helps_one_side_alone_and_only_that_side_s_win_is_a_helped_one() {
    let fates = |tab: &Tab| {
        [PlayerId::FIRST, CHILD].map(|player| rounds::ended(&tab.saves(), player)[0].fate.unwrap())
    };
    let tab = with_child(Aid::Helper);
    let mut play = tab.play("#/classic?vs=friend", &[1, 4, 2]);
    assert_eq!([Player::One, Player::Two].map(|seat| play.has_helper(seat)), [false, true]);
    assert_eq!(marks(&play), [vec![], vec![3]]);
    tab.press(&mut play, &[5, 5]);
    assert_eq!(marks(&play), NO_MARKS);
    tab.press(&mut play, &[3]);
    assert_eq!(fates(&tab), [Fate::Won, Fate::Lost]);

    // The child now starts, and the parent is not asked about a move that loses.
    tab.act(&mut play, Act::NextRound);
    tab.press(&mut play, &[1, 4, 2, 5, 3]);
    assert_eq!(fates(&tab), [Fate::Lost, Fate::WonWithHelp]);
}

#[test]
fn it_is_never_on_in_a_live_room() {
    let tab = with_helper();
    let round = tab.begin("classic?moves=1-4-2-5").round;
    let seating = Seating::Live { code: Code::parse("KD7M2Q").unwrap(), me: Some(Player::One) };
    let play = tab.make(|world| Play::new(Opening::unsaved(Round { seating, ..round }), world));
    assert_eq!((play.turn_here(), play.has_helper(Player::One)), (Some(Mark::X), false));
    assert_eq!(marks(&play), NO_MARKS);
}

#[test]
fn a_round_is_read_aloud_if_either_player_at_the_board_wants_it() {
    let tab = with_child(Aid::ReadAloud);
    let is_read = |address| {
        let play = tab.open(address);
        play.is_read_aloud(&tab.saves())
    };
    assert_eq!(["#/classic?vs=friend", "#/classic?vs=easy"].map(is_read), [true, false]);
}
