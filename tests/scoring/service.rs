//! `ScoringService`.

use boliche_proto::scoring::v1::{game_result::Outcome, *};
use tonic::{Code, Status};

use crate::support::{Server, ball, blamed, refused};

fn rolls(rolls: &[i32]) -> ScoreFramesRequest {
    ScoreFramesRequest { rolls: rolls.into(), ..Default::default() }
}

fn marks(notation: &str) -> ScoreFramesRequest {
    ScoreFramesRequest { notation: notation.into(), ..Default::default() }
}

fn balls(balls: &[Ball]) -> ScoreFramesRequest {
    ScoreFramesRequest { balls: balls.into(), ..Default::default() }
}

fn leaving(standing: &[i32]) -> Ball {
    Ball { standing: standing.into(), ..Default::default() }
}

fn cleared() -> Ball {
    Ball { cleared: true, ..Default::default() }
}

fn under(discipline: impl Into<i32>, no_tap: i32, game: ScoreFramesRequest) -> ScoreFramesRequest {
    ScoreFramesRequest { rules: Some(Rules { discipline: discipline.into(), no_tap }), ..game }
}

async fn score(server: &Server, game: ScoreFramesRequest) -> Result<Scorecard, Status> {
    Ok(server.scoring().score_frames(game).await?.into_inner().scorecard.unwrap())
}

async fn batch(server: &Server, games: Vec<ScoreFramesRequest>, totals_only: bool) -> Result<Vec<Outcome>, Status> {
    let reply = server.scoring().batch_score_frames(BatchScoreFramesRequest { games, totals_only }).await?;
    Ok(reply.into_inner().results.into_iter().map(|result| result.outcome.unwrap()).collect())
}

#[tokio::test]
async fn a_scorecard_has_the_frames_the_totals_and_the_next_ball() {
    let server = Server::start(&[]);
    let foul = Ball { foul: true, ..ball(6) };
    let card = score(&server, balls(&[foul, ball(10), leaving(&[10, 7])])).await.unwrap();
    let scored = |pins, mark: &str| ScoredBall { pins, mark: mark.into(), ..Default::default() };
    let spare = vec![ScoredBall { foul: true, ..scored(0, "F") }, scored(10, "/")];
    let split = vec![ScoredBall { split: true, standing: vec![7, 10], ..scored(8, "8") }];
    let expected = Scorecard {
        frames: vec![
            Frame { rolls: vec![0, 10], balls: spare, score: Some(18), cumulative: Some(18) },
            Frame { rolls: vec![8], balls: split, score: None, cumulative: None },
        ],
        total: 18,
        max_possible: 278,
        text: "[F, /], [S8, _]".into(),
        notation: "F/ S8".into(),
        next_ball: Some(NextBall {
            frame: 2,
            ball: 2,
            pins_standing: 2,
            standing: vec![7, 10],
            clearing_mark: "/".into(),
            balls_per_frame: 2,
            impossible_counts: Vec::new(),
        }),
        ..Default::default()
    };
    assert_eq!(card, expected);

    let unbegun = score(&server, ScoreFramesRequest::default()).await.unwrap();
    assert_eq!((unbegun.frames.len(), unbegun.max_possible), (0, 300));
    for (game, total) in [
        (rolls(&[1, 9, 2, 8, 10, 0, 7, 4]), 56),
        (marks("X 7/ 9- X -8 8/ -6 X X X81"), 167),
        (marks("[ [1, 9], [2, 8], [10], [0, 7], [4, ] ]"), 56),
        (balls(&[cleared(), leaving(&[7]), cleared(), ball(0)]), 30),
        (under(Discipline::FivePin, 0, rolls(&[15; 12])), 450),
        (under(Discipline::TenPin, 9, rolls(&[9; 12])), 300),
        (under(Discipline::CurrentFrame, 0, marks("X 9/")), 49),
        (under(Discipline::Candlepin, 0, rolls(&[10, 3, 4, 2])), 26),
        (under(Discipline::Duckpin, 0, rolls(&[7, 3, 5, 2, 1])), 23),
    ] {
        assert_eq!(score(&server, game).await.unwrap().total, total);
    }
}

#[tokio::test]
async fn five_pin_has_its_marks_and_deficits_and_statistics_and_a_layout_come_on_request() {
    let server = Server::start(&["scoring"]);
    let game = under(Discipline::FivePin, 0, marks("[H, 5F, 2], [A]"));
    let plain = score(&server, game.clone()).await.unwrap();
    let first = &plain.frames[0];
    assert_eq!((first.score, first.cumulative, first.balls[1].mark.as_str()), (Some(-3), Some(0), "5F"));
    assert_eq!(plain.next_ball.unwrap().impossible_counts, [1, 3]);
    assert_eq!((plain.statistics, plain.layout), (None, None));

    let asked = ScoreFramesRequest { with_statistics: true, with_layout: true, ..game };
    let [Outcome::Scorecard(card)] = &batch(&server, vec![asked], true).await.unwrap()[..] else { panic!("refused") };
    let figures = Statistics { racks: 2, first_ball_pins: 16, spare_chances: 1, open_frames: 1, ..Default::default() };
    assert_eq!(card.statistics, Some(figures));
    let layout = card.layout.as_ref().unwrap();
    assert_eq!(Vec::from_iter(layout.pins.iter().map(|pin| pin.value)), [2, 3, 5, 3, 2]);
    assert_eq!((&layout.boxes[..], &layout.counts, layout.foul_penalty), (&[3; 10][..], &Vec::from_iter(2..=13), 15));
}

#[tokio::test]
async fn a_refusal_has_its_reason_and_field_alone_and_in_a_batch() {
    let server = Server::start(&["scoring"]);
    for (game, reason, field) in [
        (rolls(&[2, 9]), "TOO_MANY_PINS", "rolls[1]"),
        (rolls(&[i32::MIN]), "NEGATIVE_PINS", "rolls[0]"),
        (rolls(&vec![10; 100_000]), "GAME_OVER", "rolls[12]"),
        (balls(&[ball(1), Ball::default()]), "EMPTY_BALL", "balls[1]"),
        (balls(&[ball(10), leaving(&[11])]), "INVALID_STANDING", "balls[1]"),
        (balls(&[leaving(&[7]), leaving(&[8])]), "INVALID_STANDING", "balls[1]"),
        (balls(&[Ball { split: true, ..ball(9) }]), "NOT_A_SPLIT", "balls[0]"),
        (balls(&[Ball { cleared: true, ..leaving(&[7]) }]), "INVALID_STANDING", "balls[0]"),
        (balls(&[Ball { cleared: true, ..ball(9) }]), "INVALID_STANDING", "balls[0]"),
        (under(Discipline::FivePin, 0, rolls(&[14])), "IMPOSSIBLE_COUNT", "rolls[0]"),
        (under(Discipline::FivePin, 9, rolls(&[])), "INVALID_NO_TAP", "rules.no_tap"),
        (marks("X,7/,,X"), "INVALID_NOTATION", "notation"),
        (marks("X 10"), "INVALID_NOTATION", "notation"),
        (marks(&"?".repeat(1 << 20)), "INVALID_NOTATION", "notation"),
        (ScoreFramesRequest { rolls: vec![1], ..marks("1") }, "CONFLICTING_FIELDS", "notation"),
        (ScoreFramesRequest { balls: vec![ball(1)], ..rolls(&[1]) }, "CONFLICTING_FIELDS", "balls"),
        (under(Discipline::TenPin, 6, rolls(&[])), "INVALID_NO_TAP", "rules.no_tap"),
        (under(99, 0, rolls(&[])), "UNKNOWN_DISCIPLINE", "rules.discipline"),
    ] {
        let alone = score(&server, game.clone()).await;
        assert_eq!(refused(alone.clone()), (Code::InvalidArgument, reason.into()));
        assert_eq!(blamed(alone.clone()), field);
        let message = alone.unwrap_err().message().to_owned();
        let error = Outcome::Error(GameError { reason: reason.into(), message, field: field.into() });
        assert_eq!(batch(&server, vec![game], false).await.unwrap(), [error]);
    }
}

#[tokio::test]
async fn a_batch_keeps_its_order_and_one_bad_game_spoils_no_other() {
    let server = Server::start(&["scoring"]);
    let games = vec![rolls(&[10; 12]), rolls(&[2, 9]), marks("X 81")];
    let totals = batch(&server, games.clone(), true).await.unwrap();
    let perfect = Scorecard { total: 300, max_possible: 300, complete: true, perfect: true, ..Default::default() };
    assert_eq!(totals[0], Outcome::Scorecard(perfect));
    assert!(matches!(totals[1], Outcome::Error(_)));
    assert_eq!(totals[2], Outcome::Scorecard(Scorecard { total: 28, max_possible: 268, ..Default::default() }));
    let full = batch(&server, games, false).await.unwrap();
    assert_eq!(full[2], Outcome::Scorecard(score(&server, marks("X 81")).await.unwrap()));
}

#[tokio::test]
async fn a_batch_past_a_limit_is_refused_and_one_at_it_is_not() {
    let server = Server::start(&["scoring"]);
    let games = |count| vec![rolls(&[0; 20]); count];
    assert_eq!(batch(&server, games(10_000), true).await.unwrap().len(), 10_000);
    assert_eq!(refused(batch(&server, games(10_001), true).await), (Code::InvalidArgument, "BATCH_TOO_LARGE".into()));

    let too_long = batch(&server, games(10_000), false).await;
    assert_eq!(refused(too_long.clone()), (Code::InvalidArgument, "REPLY_TOO_LARGE".into()));
    let fitting = too_long.unwrap_err().message().rsplit(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(batch(&server, games(fitting), false).await.unwrap().len(), fitting);
}

#[tokio::test]
async fn totals_have_the_next_ball_only_if_it_is_asked_for() {
    let game = |with_next_ball| ScoreFramesRequest { rolls: vec![10, 7], with_next_ball, ..Default::default() };
    let outcomes = batch(&Server::start(&["scoring"]), vec![game(false), game(true)], true).await.unwrap();
    let [Outcome::Scorecard(plain), Outcome::Scorecard(asked)] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert!(plain.next_ball.is_none() && asked.frames.is_empty());
    assert_eq!(asked.next_ball.as_ref().map(|next| (next.frame, next.ball, next.pins_standing)), Some((2, 2, 3)));
}
