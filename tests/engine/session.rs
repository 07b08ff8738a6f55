//! `Session`

use std::time::Duration;

use gamehouse::records::{Format, Reader, TimeControl};
use gamehouse::session::{Awaiting, Ending, Event, Offer, Reason, Seat, Session};
use gamehouse::{ErrorKind, GAMES, Limits, Random, Scores, find_game};

const PERSON: Seat = Seat::Person(None);
/// Player 1 has borne off none, and is sure to lose a gammon at a cube of 2.
const SURE_GAMMON: &str = "XGID=------N-----------------aA:1:-1:1:00:0:0:0:7:10";

fn session_at(game: &str, options: &str, position: Option<&str>, seats: &[Seat]) -> Session {
    let mut engine = gamehouse_testkit::engine_with(find_game(game).unwrap(), &format!("Seed=1 Hash=1 {options}"));
    engine.set_position(position, &[]).unwrap();
    Session::new(engine, seats.to_vec()).unwrap()
}

fn session(game: &str, options: &str, seats: &[Seat]) -> Session {
    session_at(game, options, None, seats)
}

fn play(session: &mut Session, moves: &str) {
    for text in moves.split(' ') {
        session.play(text).unwrap();
    }
}

fn play_out(session: &mut Session) {
    while session.outcome().is_none() {
        session.play_at_random().unwrap();
    }
}

fn saved_and_resumed(session: &Session) -> Session {
    let text = Format::Own.spell(&session.record()).unwrap();
    let mut reader = Reader::new(text.as_bytes(), "saved".as_ref(), None).unwrap();
    let record = reader.next_record().unwrap().unwrap().1.unwrap();
    Session::resume(record.game.engine(), record, None).unwrap()
}

/// All that can be seen of a session, but for an open offer.
fn state(session: &Session) -> String {
    let (text, position) = (Format::Own.spell(&session.record()).unwrap(), session.board().position());
    format!("{text}{position} {:?}", session.outcome())
}

#[test]
fn undo_goes_back_to_a_persons_choice_and_redo_returns() {
    let mut game = session("chess", "", &[PERSON, Seat::Engine(1)]);
    assert_eq!(ErrorKind::of(&game.undo().unwrap_err()), ErrorKind::NotAllowed);
    play(&mut game, "e4 e5 Nf3 Nc6");
    let after = state(&game);
    assert_eq!(game.undo().unwrap(), [Event::Jumped { plies: 2 }]);
    assert_eq!(game.undo().unwrap(), [Event::Jumped { plies: 0 }]);
    game.redo().unwrap();
    game.redo().unwrap();
    assert_eq!((state(&game), game.can_redo()), (after, false));
    game.undo().unwrap();
    play(&mut game, "d4");
    assert!(game.redo().is_err());
}

#[test]
fn the_same_dice_come_after_an_undo() {
    let mut game = session("snakes", "", &[PERSON, PERSON]);
    for _ in 0..12 {
        game.roll().unwrap();
    }
    let after = state(&game);
    while game.undo().is_ok() {}
    for _ in 0..12 {
        game.roll().unwrap();
    }
    assert_eq!(state(&game), after);
}

#[test]
fn a_refused_undo_keeps_the_result() {
    let mut game = session_at("tictactoe", "", Some("xxx/oo./... 2"), &[PERSON, PERSON]);
    assert!(game.undo().is_err());
    assert_eq!(game.result(), Some(Scores::win(0, 2)));
}

#[test]
fn a_draw_needs_every_other_player() {
    let mut game = session("ludo", "Players=3", &[PERSON, PERSON, PERSON]);
    game.offer_draw(1).unwrap();
    assert!(game.accept(1).is_err());
    assert_eq!(game.accept(0).unwrap(), []);
    assert_eq!(game.awaiting(), Awaiting::Answer(2, Offer::Draw));
    assert_eq!(game.accept(2).unwrap(), [Event::GameOver { scores: Scores::draw(3), ending: Ending::Agreement }]);
    assert_eq!(saved_and_resumed(&game).outcome(), game.outcome());
    game.undo().unwrap();
    assert_eq!(game.awaiting(), Awaiting::Roll(0));
    assert!(session("backgammon", "", &[PERSON, PERSON]).offer_draw(0).is_err());
}

#[test]
fn a_draw_offer_outlasts_its_makers_move_and_lapses_at_the_reply() {
    let mut game = session("chess", "", &[PERSON, PERSON]);
    game.offer_draw(0).unwrap();
    play(&mut game, "e4");
    assert_eq!(game.awaiting(), Awaiting::Answer(1, Offer::Draw));
    assert_eq!(game.play("e5").unwrap()[1], Event::Declined { player: 1, offer: Offer::Draw });
    assert_eq!(game.awaiting(), Awaiting::Move(0));
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_not_ahead() {
    for (position, is_drawn) in [("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", true), ("q3k3/8/8/8/8/8/8/4K3 w - - 0 1", false)] {
        let mut game = session_at("chess", "", Some(position), &[PERSON, Seat::Engine(10)]);
        game.offer_draw(0).unwrap();
        game.engine_answer(&Limits::depth(3)).unwrap();
        assert_eq!(game.result(), is_drawn.then(|| Scores::draw(2)), "{position}");
    }
}

#[test]
fn nobody_escapes_a_gammon_by_resigning() {
    let mut game = session_at("backgammon", "", Some(SURE_GAMMON), &[PERSON, Seat::Engine(10)]);
    assert!(game.resign(0, Some("everything")).unwrap_err().to_string().contains("single, gammon, backgammon"));
    game.resign(0, None).unwrap();
    assert!(matches!(game.engine_answer(&Limits::depth(2)).unwrap()[..], [Event::Declined { player: 1, .. }]));
    assert_eq!(game.outcome(), None);
    game.resign(0, Some("backgammon")).unwrap();
    assert_eq!(game.outcome(), Some((Scores::points(1, 6.0, 2), Ending::Departure(0, Reason::Resigned))));

    let mut game = session("backgammon", "", &[Seat::Engine(10), PERSON]);
    game.resign(1, Some("single")).unwrap();
    game.engine_answer(&Limits::depth(1)).unwrap();
    assert_eq!(game.result(), Some(Scores::points(0, 1.0, 2)));
}

#[test]
fn the_others_play_on_when_one_of_three_resigns() {
    for (name, options) in
        [("ludo", "Players=3"), ("snakes", "Players=3"), ("chinese-checkers", "Players=3 MoveLimit=9")]
    {
        let mut game = session(name, options, &[PERSON, PERSON, PERSON]);
        game.play_at_random().unwrap();
        game.resign(1, None).unwrap();
        assert!(game.resign(1, None).is_err());
        let mut game = saved_and_resumed(&game);
        while let Awaiting::Roll(player) | Awaiting::Move(player) = game.awaiting() {
            assert_ne!(player, 1, "{name}");
            game.play_at_random().unwrap();
        }
        let scores = game.result().unwrap();
        assert!(scores[1] == 0.0 && (scores[0] + scores[2] - 1.0).abs() < 1e-9, "{name}: {scores}");
        assert_eq!(scores.winner().is_some(), name != "chinese-checkers", "{name}");
    }
}

#[test]
fn a_clock_gains_its_increment_and_period_and_falls() {
    let (mut game, seconds) = (session("chess", "", &[PERSON, PERSON]), Duration::from_secs);
    game.set_clocks(&[TimeControl::parse("2/10+1")]);
    let left = |game: &Session| game.clocks()[0].map(|clock| (clock.remaining.as_secs(), clock.moves_to_go));
    for (moves, expected) in [("e4 e5", (8, Some(1))), ("d4 d5", (16, Some(2)))] {
        assert_eq!(game.spend(seconds(3)), []);
        play(&mut game, moves);
        assert_eq!(left(&game), Some(expected));
    }
    assert_eq!(saved_and_resumed(&game).clocks(), game.clocks());
    assert_eq!(game.spend(seconds(16)), []);
    assert_eq!(game.spend(seconds(1))[0], Event::Left { player: 0, reason: Reason::Time });
    assert_eq!(game.result(), Some(Scores::win(1, 2)));
    assert_eq!(ErrorKind::of(&game.play("a3").unwrap_err()), ErrorKind::GameOver);
}

#[test]
fn a_flag_that_falls_against_a_bare_king_draws() {
    for (name, position, scores) in [
        ("chess", "4k3/8/8/8/8/8/4P3/Q3K3 w - - 0 1", Scores::draw(2)),
        ("chess", "4k3/8/8/8/8/8/4P3/Q3K3 b - - 0 1", Scores::win(0, 2)),
        ("chess", "4k3/7p/8/8/8/8/8/Q3K3 w - - 0 1", Scores::win(1, 2)),
        ("checkers", "B:WK32:BK1,K2", Scores::win(1, 2)),
    ] {
        let mut game = session_at(name, "", Some(position), &[PERSON, PERSON]);
        game.set_clocks(&[TimeControl::parse("1"); 2]);
        game.spend(Duration::from_secs(2));
        assert_eq!((game.result(), saved_and_resumed(&game).result()), (Some(scores), Some(scores)), "{position}");
    }
}

#[test]
fn a_match_goes_on_until_it_is_won_or_a_flag_falls() {
    let mut game = session("backgammon", "MatchLength=5 Cube=false", &[PERSON, PERSON]);
    assert!(game.next_game().is_err());
    play_out(&mut game);
    while game.awaiting() == Awaiting::NextGame {
        game = saved_and_resumed(&game);
        assert_eq!(game.next_game().unwrap(), [Event::GameBegun]);
        play_out(&mut game);
    }
    let winner = game.result().unwrap().winner().unwrap();
    let points = |player: usize| game.legs().iter().map(|leg| leg.scores.unwrap()[player]).sum::<f64>();
    assert!(points(winner) >= 5.0 && points(1 - winner) < 5.0);

    let mut game = session("backgammon", "MatchLength=5", &[PERSON, PERSON]);
    game.set_clocks(&[TimeControl::parse("1"); 2]);
    assert_eq!(game.spend(Duration::from_secs(2)).last(), Some(&Event::MatchOver { winner: 1 }));
}

#[test]
fn any_actions_in_any_order_leave_a_session_that_saves_whole() {
    let tables =
        GAMES.iter().map(|game| (game.about.name, "")).chain([("ludo", "Players=4"), ("backgammon", "MatchLength=9")]);
    for (seed, (name, options)) in (0..).zip(tables) {
        let players = gamehouse_testkit::engine_with(find_game(name).unwrap(), options).players();
        let (mut game, mut random) = (session(name, options, &vec![PERSON; players]), Random::new(seed));
        game.set_clocks(&[TimeControl::parse("60+1")]);
        for step in 0..150 {
            let (before, player) = (state(&game), random.below(players + 1));
            let outcome = match random.below(20) {
                0..3 => game.undo(),
                3..5 => game.redo(),
                5 => game.resign(player, None),
                6 => game.offer_draw(player),
                7..9 => game.accept(player),
                9 => game.decline(player),
                10 => game.next_game(),
                11 => game.play("nonsense"),
                12 => Ok(game.spend(Duration::from_secs(25))),
                _ => game.play_at_random(),
            };
            if outcome.is_err() {
                assert_eq!(state(&game), before, "{name}, step {step}");
            }
            assert_eq!(state(&saved_and_resumed(&game)), state(&game), "{name}, step {step}");
        }
    }
}
