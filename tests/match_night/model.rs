//! Matches are bowled at random beside a model of their own, whose scores are then typed in. Both must come to the same.

use boliche_scoring::{Ball, Game, Rules as Scoring};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::*;

const GAMES: usize = 2;
const PLACES: usize = 4;

#[derive(Clone, Default)]
struct Sheet {
    /// The key of whoever began it, or will.
    bowler: String,
    shared: bool,
    frames: Vec<Vec<i32>>,
}

impl Sheet {
    fn game(&self) -> Game {
        Game::from_rolls(Scoring::default(), &self.frames.concat()).unwrap()
    }

    /// From 0, with the pins that stand and whether the frame is begun.
    fn next(&self) -> Option<(usize, i32, bool)> {
        let next = self.game().next_ball()?;
        Some((usize::from(next.frame()) - 1, next.pins_standing().into(), next.ball() > 1))
    }

    fn score(&self) -> Score {
        let mut game = self.game();
        let kind = match () {
            () if self.frames.is_empty() => ScoreKind::Absent,
            () if self.shared || !game.is_complete() => ScoreKind::Partial,
            () => ScoreKind::Bowled,
        };
        while game.roll(Ball::new(0)).is_ok() {}
        Score { pins: game.total().into(), kind: kind.into() }
    }
}

struct Model {
    pair: OnPair,
    random: StdRng,
    /// By place and game.
    sheets: [[Sheet; GAMES]; PLACES],
    /// Of whoever has each place now: their key, their id on the lanes, and whether they are there.
    holders: [(String, String, bool); PLACES],
    game: usize,
    /// Each change to the current game: its lane, its place, whether it is a ball, and the frames before it.
    steps: Vec<(i32, usize, bool, Vec<Vec<i32>>)>,
    spare: Vec<&'static str>,
}

impl Model {
    fn lane_of(&self, place: usize, frame: usize) -> i32 {
        [1, 2][(place / 2 + self.game + frame) % 2]
    }

    fn up(&self, lane: i32) -> Option<usize> {
        let waiting = (0..PLACES).filter(|&place| self.holders[place].2).filter_map(|place| {
            let (frame, _, is_begun) = self.sheets[place][self.game].next()?;
            let last_ball = self.steps.iter().rposition(|step| step.1 == place && step.2).filter(|_| is_begun);
            (self.lane_of(place, frame) == lane).then_some((!is_begun, std::cmp::Reverse(last_ball), frame, place))
        });
        waiting.min().map(|(.., place)| place)
    }

    async fn bowl(&mut self, lane: i32) {
        let Some(place) = self.up(lane) else {
            return assert_eq!(refused(self.pair.roll(lane, 0).await), code("NOBODY_UP"));
        };
        let sheet = &mut self.sheets[place][self.game];
        let (frame, standing, _) = sheet.next().unwrap();
        let pins = if self.random.random() { standing } else { self.random.random_range(0..=standing) };
        self.steps.push((lane, place, true, sheet.frames.clone()));
        sheet.frames.resize(frame + 1, Vec::new());
        sheet.frames[frame].push(pins);
        let rolls = crate::support::rolls_of(&self.pair.roll(lane, pins).await.unwrap().game.unwrap());
        assert!(rolls.iter().eq(self.sheets.iter().map(|games| &games[self.game].frames)));
    }

    async fn undo(&mut self, lane: i32) {
        let outcome = self.pair.lanes.undo_roll(lane::UndoRollRequest { lane, ..Default::default() }).await;
        let Some(at) = self.steps.iter().rposition(|step| step.0 == lane) else {
            return assert_eq!(refused(outcome), code("NOTHING_TO_UNDO"));
        };
        if self.steps[at + 1..].iter().any(|later| later.1 == self.steps[at].1) {
            return assert_eq!(refused(outcome), code("CROSSED_OVER"));
        }
        outcome.unwrap();
        let (_, place, _, frames) = self.steps.remove(at);
        let sheet = &mut self.sheets[place][self.game];
        if frames.is_empty() {
            (sheet.bowler, sheet.shared) = (self.holders[place].0.clone(), false);
        }
        sheet.frames = frames;
    }

    /// One of the frames that a later one follows, in any game.
    async fn correct(&mut self, place: usize) {
        let game = self.random.random_range(0..=self.game);
        let Some(count) = self.sheets[place][game].frames.len().checked_sub(1).filter(|&count| count > 0) else {
            return;
        };
        let (frame, first) = (self.random.random_range(0..count), self.random.random_range(0..=10));
        let balls = if first == 10 { vec![10] } else { vec![first, self.random.random_range(0..=10 - first)] };
        let request = lane::GetGameRequest { session_id: self.pair.id.clone(), game: number(game) };
        let lines = self.pair.lanes.get_game(request).await.unwrap().into_inner().game.unwrap().lines;
        self.pair.correct(&lines[place].player_id, number(game), number(frame), &balls).await;
        if game == self.game {
            self.steps.push((self.lane_of(place, frame), place, false, self.sheets[place][game].frames.clone()));
        }
        self.sheets[place][game].frames[frame] = balls;
    }

    /// Takes over the current game, while that is in play.
    async fn substitute(&mut self, server: &Server, place: usize) {
        let is_in_play = |place: usize| self.holders[place].2 && self.sheets[place][self.game].next().is_some();
        let has_begun = (0..PLACES).any(|place| is_in_play(place) && !self.sheets[place][self.game].frames.is_empty());
        if !has_begun || self.sheets[place][self.game].next().is_none() {
            return;
        }
        let Some(name) = self.spare.pop() else { return };
        let session = self.pair.substitute(server, &self.holders[place].1, name, false).await;
        self.holders[place] = (name.to_lowercase(), session.players[place].id.clone(), true);
        for sheet in &mut self.sheets[place][self.game..] {
            sheet.shared = !sheet.frames.is_empty();
            if !sheet.shared {
                sheet.bowler = name.to_lowercase();
            }
        }
    }

    async fn come_or_go(&mut self, place: usize) {
        let is_last = self.holders.iter().filter(|holder| holder.2).count() == 1;
        let (key, id, is_there) = &mut self.holders[place];
        if !(key.is_empty() || is_last && *is_there) {
            *is_there = !*is_there;
            self.pair.set_away(id, !*is_there).await;
        }
    }

    async fn play(&mut self, server: &Server) {
        for game in 0..GAMES {
            if game > 0 {
                self.pair.next_game().await;
                self.steps.clear();
            }
            self.game = game;
            while self.up(1).or(self.up(2)).is_some() {
                let (lane, place) = (self.random.random_range(1..=2), self.random.random_range(0..PLACES));
                match self.random.random_range(0..100) {
                    0..3 => self.come_or_go(place).await,
                    3..5 => self.substitute(server, place).await,
                    5..9 => self.correct(place).await,
                    9..16 => self.undo(lane).await,
                    _ => self.bowl(lane).await,
                }
            }
        }
        self.correct(0).await;
    }

    /// As a secretary would type it.
    fn side(&self, team: i32, places: [usize; 2]) -> Side {
        let mut lines = Vec::new();
        for (place, games) in (1..).zip(places.map(|place| &self.sheets[place])) {
            let mut first_game = 1;
            for own in games.chunk_by(|a, b| a.bowler == b.bowler) {
                let relief = (first_game > 1).then_some(Relief { place, first_game });
                let games = own.iter().map(Sheet::score).collect();
                lines.push(Line { bowler: own[0].bowler.clone(), average: None, games, relief });
                first_game += i32::try_from(own.len()).unwrap();
            }
        }
        lines.sort_by_key(|line| line.relief.is_some());
        Side { team, forfeit: false, lines }
    }
}

/// From 1.
fn number(index: usize) -> i32 {
    i32::try_from(index).unwrap() + 1
}

#[tokio::test]
async fn matches_that_are_bowled_at_random_come_to_the_same_as_their_scores_typed_in() {
    let (server, mut kinds) = (Server::start(&[]), Vec::new());
    for seed in 0..6 {
        let mut season = doubles(number(GAMES - 1));
        season.bowlers.push(Bowler { key: "vera".into(), name: "Vera".into(), ..Default::default() });
        let rules = season.rules.as_mut().unwrap();
        rules.points = Some(Points { bowler_game: Some(1.0), bowler_series: Some(0.5), ..Default::default() });
        rules.handicap = Some(Handicap { by_team: seed % 3 == 0, ..Default::default() });
        let mut keys = ["ana", "bia", "caio", "davi"];
        if seed % 2 == 1 {
            (season.bowlers[3].team, keys[3]) = (0, "");
        }
        let mut model = Model {
            pair: OnPair::start(&server, season.clone()).await,
            random: StdRng::seed_from_u64(seed),
            sheets: keys.map(|key| std::array::from_fn(|_| Sheet { bowler: key.into(), ..Sheet::default() })),
            holders: std::array::from_fn(|at| (keys[at].into(), format!("p{}", at + 1), !keys[at].is_empty())),
            game: 0,
            steps: Vec::new(),
            spare: vec!["Rui", "Vera"],
        };
        model.play(&server).await;

        season.weeks[0].matches[0].sides = vec![model.side(1, [0, 1]), model.side(2, [2, 3])];
        let typed = server.leagues().score_season(ScoreSeasonRequest { season: Some(season), view: None }).await;
        let typed = typed.unwrap().into_inner().results.unwrap();
        let series = Vec::from_iter(typed.matches[0].sides.iter().map(|side| side.totals.iter().sum::<i32>()));
        let on_lanes = async || model.pair.session().await.fixture.unwrap().sides.into_iter().map(|it| it.series_total);
        until(&format!("the screens of seed {seed} show {series:?}"), async || on_lanes().await.eq(series.clone()))
            .await;

        model.pair.close().await;
        until("the league hears of the end", async || model.pair.result().await.night.unwrap().closed).await;
        let mut heard = model.pair.league.get().await.results.unwrap();
        for result in heard.matches.iter_mut().chain(&mut heard.last_matches) {
            assert_eq!(result.night.take().unwrap().overrides, []);
        }
        assert_eq!(heard, typed, "seed {seed}");
        let lines = typed.matches[0].sides.iter().flat_map(|side| &side.lines);
        kinds.extend(lines.flat_map(|line| line.kinds().map(|kind| (kind, line.relief.is_some()))));
    }
    for kind in [ScoreKind::Bowled, ScoreKind::Absent, ScoreKind::Partial] {
        assert!(kinds.contains(&(kind, false)), "no seed gave a game of {kind:?}");
    }
    assert!(kinds.contains(&(ScoreKind::Bowled, true)), "no seed gave a substitute a game of their own");
}
