//! Random commands, with restarts between them, against a model that is too simple to be wrong in the same way.

use boliche_proto::lane::v1::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{Contents, Party, Server, ball, lines_in_feed, players, read_feed, rolls_of};

on_both_databases!(random_commands_match_a_simple_model);

type Frames = Vec<Vec<i32>>;

#[derive(Clone, Default)]
struct Sheet {
    lines: Vec<Frames>,
    /// Who bowled each ball, in order.
    bowlers: Vec<usize>,
}

#[derive(Default)]
struct Model {
    sheet: Sheet,
    /// The sheet before each ball and correction.
    before: Vec<Sheet>,
    away: Vec<bool>,
}

/// Whether these balls finish the frame at `index`; `None` if they are impossible.
fn finishes(index: usize, balls: &[i32]) -> Option<bool> {
    let mut standing = 10;
    for &pins in balls {
        standing = Some(standing - pins).filter(|&left| left >= 0).map(|left| if left == 0 { 10 } else { left })?;
    }
    let (strike, cleared) = (balls.first() == Some(&10), balls.iter().take(2).sum::<i32>() >= 10);
    let length = if index == 9 { 2 + usize::from(cleared) } else { 2 - usize::from(strike) };
    (balls.len() <= length).then_some(balls.len() == length)
}

fn finished(line: &Frames) -> usize {
    line.iter().enumerate().filter(|(index, balls)| finishes(*index, balls) == Some(true)).count()
}

fn total(line: &Frames) -> i32 {
    let value = |index: usize| {
        let onward = line[index..].concat();
        let length = if line[index].iter().sum::<i32>() >= 10 { 3 } else { 2 };
        onward.get(..length).map_or(0, |balls| balls.iter().sum())
    };
    (0..finished(line)).map(value).sum()
}

impl Model {
    fn waiting(&self) -> impl Iterator<Item = usize> {
        (0..self.away.len()).filter(|&player| !self.away[player] && finished(&self.sheet.lines[player]) < 10)
    }

    fn up(&self) -> Option<usize> {
        let lines = &self.sheet.lines;
        let mid_frame = |player: &usize| lines[*player].len() > finished(&lines[*player]);
        let latest =
            self.sheet.bowlers.iter().rev().copied().filter(|bowler| self.waiting().any(|player| player == *bowler));
        latest.into_iter().find(mid_frame).or_else(|| self.waiting().min_by_key(|&player| finished(&lines[player])))
    }

    fn roll(&mut self, pins: i32) -> Option<()> {
        let player = self.up()?;
        let index = finished(&self.sheet.lines[player]);
        let balls = [self.sheet.lines[player].get(index).cloned().unwrap_or_default(), vec![pins]].concat();
        finishes(index, &balls)?;
        self.before.push(self.sheet.clone());
        self.sheet.lines[player].resize(index + 1, Vec::new());
        self.sheet.lines[player][index] = balls;
        self.sheet.bowlers.push(player);
        Some(())
    }

    fn correct(&mut self, player: usize, index: usize, balls: &[i32]) -> Option<()> {
        let begun = self.sheet.lines[player].len();
        (index < begun && (finishes(index, balls)? || index + 1 == begun)).then_some(())?;
        self.before.push(self.sheet.clone());
        self.sheet.lines[player][index] = balls.into();
        self.sheet.lines[player].retain(|frame| !frame.is_empty());
        Some(())
    }

    fn undo(&mut self) -> Option<()> {
        self.sheet = self.before.pop()?;
        self.sheet.lines.resize(self.away.len(), Vec::new());
        Some(())
    }

    fn add_player(&mut self) -> Option<()> {
        (self.away.len() < 6).then(|| (self.away.push(false), self.sheet.lines.push(Vec::new())).0)
    }

    fn next_game(&mut self) -> Option<()> {
        let someone_finished = self.sheet.lines.iter().any(|line| finished(line) == 10);
        self.waiting().all(|player| someone_finished && self.sheet.lines[player].is_empty()).then_some(())?;
        (self.sheet, self.before) =
            (Sheet { lines: vec![Vec::new(); self.away.len()], bowlers: Vec::new() }, Vec::new());
        Some(())
    }
}

async fn random_commands_match_a_simple_model(mut server: Server) {
    for seed in 1..=3 {
        let (mut random, mut model) = (StdRng::seed_from_u64(seed), Model::default());
        let mut party = Party::open(server.lanes(), 1, &["A"], &[]).await;
        model.add_player();
        for step in 0..400 {
            let (player, revision) = (random.random_range(0..model.away.len()), party.session.revision);
            let (player_id, dice) = (party.player_id(player), random.random_range(0..100));
            let mut pins = || [0, 1, 3, 4, 5, 5, 7, 9, 10, 10, 11][random.random_range(0..11)];
            let (expected, outcome) = match dice {
                0..62 => {
                    let pins = pins();
                    (
                        model.roll(pins),
                        party.record_roll(RecordRollRequest { ball: Some(ball(pins)), ..Default::default() }).await,
                    )
                }
                62..77 => {
                    let rolls: Vec<_> = (0..[0, 1, 2, 2, 3][dice % 5]).map(|_| pins()).collect();
                    let index = model.sheet.lines[player].len().saturating_sub(dice % 3);
                    let (frame, balls) = (i32::try_from(index).unwrap() + 1, rolls.iter().copied().map(ball).collect());
                    let request = CorrectFrameRequest { player_id, frame, balls, ..Default::default() };
                    (model.correct(player, index, &rolls), party.correct_frame(request).await)
                }
                77..84 => (model.undo(), party.undo_roll(Default::default()).await),
                84..89 => {
                    model.away[player] = dice == 84;
                    let request = UpdatePlayerRequest { player_id, away: Some(dice == 84), ..Default::default() };
                    (Some(()), party.update_player(request).await)
                }
                89..98 => (model.next_game(), party.start_next_game(Default::default()).await),
                98 => {
                    let request = AddPlayerRequest { player: players(&["B"]).pop(), ..Default::default() };
                    (model.add_player(), party.add_player(request).await)
                }
                _ => {
                    server.restart();
                    party.client = server.lanes();
                    assert_eq!(party.read().await.unwrap(), party.session);
                    continue;
                }
            };
            let place = format!("seed {seed}, step {step}: {outcome:?}");
            assert_eq!(outcome.is_ok(), expected.is_some(), "{place}");
            assert_eq!(party.session.revision, revision + i64::from(outcome.is_ok()), "{place}");
            assert_eq!(rolls_of(party.game()), model.sheet.lines, "{place}");
            assert_eq!(
                party.game().up_player_id,
                model.up().map(|up| party.player_id(up)).unwrap_or_default(),
                "{place}"
            );
            assert!(
                party.game().lines.iter().map(|line| line.total).eq(model.sheet.lines.iter().map(total)),
                "{place}"
            );
        }
        assert!(party.game().number > 1, "seed {seed} never finished a game");
        party.close_session(Default::default()).await.unwrap();
    }
    assert_eq!(lines_in_feed(&read_feed(&server, "").await.0), Contents::of(&server).await.finished_lines());
}
