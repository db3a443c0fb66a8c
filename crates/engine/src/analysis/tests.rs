use noughts_game::messages::{Answer, Assessment, Findings, Forecast, Question};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Mark, Move, Outcome};
use noughts_game::testing::record;

use crate::oracle::{Goal, Oracle};
use crate::{Engine, coach, puzzles};

/// What each spell ends with, until the search is finished or has had `most` of them.
fn spells(engine: &mut Engine, record: &Record, most: usize) -> Vec<Findings> {
    let mut spells: Vec<Findings> = Vec::new();
    while spells.len() < most && !spells.last().is_some_and(|last| last.is_finished) {
        let mut last = None;
        engine.answer(&Question::Analyse(record.clone()), &mut |answer| last = Some(answer));
        let Some(Answer::Findings(findings)) = last else { panic!("{last:?}") };
        spells.push(findings);
    }
    spells
}

fn played_out(record: &Record, line: &[Move]) -> Record {
    let mut end = record.clone();
    line.iter().for_each(|&chosen| end.push(Action::Place(chosen)).unwrap());
    end
}

#[test]
fn every_move_gets_its_exact_value_and_the_best_line_keeps_it() {
    let mut engine = Engine::new(0);
    for address in [
        "classic?moves=1",
        "misere?moves=1",
        "pyramid?vs=friend",
        "advanced?vs=friend",
        "advanced?moves=5",
        "four-in-a-row?moves=44443533524553",
        "four-in-a-row?moves=445352216633",
        "five-by-five?moves=13-8-7-9-12-10-19-1-14-6",
        "five-by-five?count=once&moves=13-8-7-9-12-10-19-1-14-6-17-20",
    ] {
        let record = record(address);
        let position = record.position();
        let found = spells(&mut engine, &record, 100).pop().unwrap();
        assert!(found.is_finished, "{address}");
        let mut oracle = Oracle::new(position, 8, false).unwrap();
        for (chosen, child) in position.children() {
            let value = -oracle.solve(&child, Goal::Score);
            let exact = Assessment::Proved(coach::forecast(&oracle, position, value));
            assert!(found.values.contains(&(chosen, exact)), "{address}: {chosen:?}");
        }
        let (value, end) = (oracle.solve(position, Goal::Score), played_out(&record, &found.line));
        let kept = oracle.solve(end.position(), Goal::Score);
        assert_eq!(if found.line.len().is_multiple_of(2) { kept } else { -kept }, value, "{address}");
        assert!(end.is_over() || position.can_repeat() && value.low == 0, "{address}");
    }
}

#[test]
fn results_come_in_the_first_spell_and_numbers_as_they_are_proved() {
    let spells = spells(&mut Engine::new(0), &record("four-in-a-row?moves=4453"), 2);
    let is_lost = |value: &(Move, Assessment)| matches!(value.1, Assessment::Proved(Forecast::Loss(_)));
    assert_eq!(spells[0].values.iter().filter(|value| is_lost(value)).count(), 7);
    assert!(spells[0].values.iter().any(|value| value.1 == Assessment::Proved(Forecast::Loss(None))));
    assert!(spells.iter().all(|found| !found.is_finished && found.standing().is_some()));
}

#[test]
fn ultimates_estimates_change_as_it_thinks() {
    let spells = spells(&mut Engine::new(0), &record("ultimate?moves=55"), 3);
    assert!(spells.iter().all(|found| found.values.len() == 8 && found.line.len() > 1 && !found.is_finished));
    assert!(spells[2].values.iter().all(|value| matches!(value.1, Assessment::Estimated(_))));
    assert_ne!(spells[0].values, spells[2].values);
}

#[test]
fn an_ending_in_ultimate_is_proved_and_played_to_its_end() {
    let setting = puzzles::setting(noughts_game::calendar::PuzzleId::Ultimate(1));
    let found = spells(&mut Engine::new(0), &setting, 10).pop().unwrap();
    assert_eq!(
        (found.is_finished, found.standing()),
        (true, Some(Assessment::Proved(Forecast::Win(Some(3)))))
    );
    assert_eq!(
        (found.line.len(), played_out(&setting, &found.line).outcome()),
        (5, Some(Outcome::Won(Mark::X)))
    );
}
