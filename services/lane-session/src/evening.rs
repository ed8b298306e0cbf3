//! A session together with its scorecards: where the rules, the scoring service and the journal meet.

use std::{collections::BTreeMap, sync::Arc};

use boliche_journal::{Index, Model, Stored, Time, damaged};
use boliche_proto::{
    lane::events::v1 as stored,
    scoring::v1::{ScoreFramesRequest, Scorecard},
};
use boliche_runtime::invalid;
use tonic::Status;

use crate::{
    rules::{Ball, Event, Line, NewPlayer, Opening, PlayerChange, PlayerId, Replacement, Session},
    scorer::{self, ScoreError, Scorer},
    wire,
};

pub(crate) type Cards = BTreeMap<PlayerId, Arc<Scorecard>>;

/// Every line of the session is scored.
#[derive(Clone)]
pub(crate) struct Evening {
    pub(crate) session: Session,
    /// Only the current game's. Memory does not grow with the evening's scorecards.
    pub(crate) cards: Cards,
}

/// A change that a caller asks for.
#[derive(Clone)]
pub(crate) enum Wish {
    Roll(Ball),
    Undo,
    Correct { game: i32, player: PlayerId, frame: i32, balls: Vec<Ball> },
    AddPlayer(NewPlayer),
    UpdatePlayer(PlayerId, PlayerChange),
    RemovePlayer(PlayerId),
    NextGame,
    GamesBought(i32),
    Move(i32),
    Close,
}

impl Evening {
    /// Opens a session, and deals out `rolls` one by one, since each decides who bowls the next.
    pub(crate) async fn open(
        scorer: &Scorer,
        mut opening: Opening,
        rolls: &[i32],
        now: Time,
    ) -> Result<(Event, Self), Status> {
        for (index, player) in opening.players.iter().enumerate() {
            scorer.check_no_tap(opening.discipline, player.no_tap, &format!("players[{index}].no_tap")).await?;
        }
        let session = Session::open(&opening, now.0).ok_or_else(out_of_order)?;
        let mut evening = Self { session, cards: Cards::new() }.scored(scorer).await?;
        for (index, &pins) in rolls.iter().enumerate() {
            let field = format!("rolls[{index}]");
            let bowled = evening.session.deal(Ball { pins: Some(pins), ..Ball::default() }).map_err(|_| {
                invalid(&field, "GAME_OVER", format!("the game ends after {index} rolls; give no more than those"))
            })?;
            let dealt = evening.after(scorer, &Event::Bowled(bowled.clone()), now).await;
            evening = dealt.map_err(|error| error.blame(|_| field))?;
            opening.balls.push(bowled);
        }
        Ok((Event::Opened(opening), evening))
    }

    /// The event that grants a wish, and the evening after it.
    pub(crate) async fn grant(&self, scorer: &Scorer, wish: Wish, now: Time) -> Result<(Event, Self), Status> {
        let session = &self.session;
        let event = match wish {
            Wish::Roll(ball) => Event::Bowled(session.deal(ball)?),
            Wish::Undo => session.undo()?,
            Wish::Correct { game, player, frame, balls } => {
                self.check_correction(scorer, session.propose(game, player, frame, balls)?).await?
            }
            Wish::AddPlayer(player) => {
                scorer.check_no_tap(session.discipline, player.no_tap, "player.no_tap").await?;
                session.add_player(player)?
            }
            Wish::UpdatePlayer(id, change) => {
                scorer.check_no_tap(session.discipline, change.no_tap.unwrap_or(0), "no_tap").await?;
                session.update_player(id, change)?
            }
            Wish::RemovePlayer(id) => session.remove_player(id)?,
            Wish::NextGame => session.start_next_game()?,
            Wish::GamesBought(games) => session.set_games_bought(games)?,
            Wish::Move(lane) => session.move_to(lane)?,
            Wish::Close => Event::Closed,
        };
        // Only a new ball has not been scored by now.
        let after = self.after(scorer, &event, now).await.map_err(|error| error.blame(|_| "ball".into()))?;
        Ok((event, after))
    }

    async fn after(&self, scorer: &Scorer, event: &Event, now: Time) -> Result<Self, ScoreError> {
        let mut next = self.clone();
        next.session.apply(event, now.0).ok_or_else(|| ScoreError::Failed(out_of_order()))?;
        next.scored(scorer).await
    }

    /// Scores a proposed correction's line up to its frame, to see where the new balls end.
    async fn check_correction(&self, scorer: &Scorer, change: Replacement) -> Result<Event, Status> {
        let line = self.session.game(change.game)?.1.line(change.player).ok_or_else(out_of_order)?;
        let earlier = (1..change.frame).zip(&line.frames).flat_map(|(_, balls)| balls);
        let skipped = earlier.clone().count();
        let game = scorer::request(self.session.discipline, line.no_tap, earlier.chain(&change.after));
        let cards = scorer.score(vec![game]).await;
        let cards = cards.map_err(|error| error.blame(|index| format!("balls[{}]", index.saturating_sub(skipped))))?;
        Ok(self.session.confirm(change, cards.first().map(Into::into).unwrap_or_default())?)
    }

    /// The scorecards of any game.
    pub(crate) async fn cards_of(&self, scorer: &Scorer, game: i32) -> Result<Cards, Status> {
        let (number, game) = self.session.game(game)?;
        if number == self.session.game_number() {
            return Ok(self.cards.clone());
        }
        let cards = scorer.score(game.lines.iter().map(|line| self.request(line)).collect()).await?;
        Ok(game.lines.iter().map(|line| line.player).zip(cards.into_iter().map(Arc::new)).collect())
    }

    async fn scored(mut self, scorer: &Scorer) -> Result<Self, ScoreError> {
        let (places, games): (Vec<_>, Vec<_>) =
            self.session.unscored().map(|(game, line)| ((game, line.player), self.request(line))).unzip();
        for ((game, player), card) in places.into_iter().zip(scorer.score(games).await?) {
            self.session.set_progress(game, player, (&card).into());
            if game == self.session.game_number() {
                self.cards.insert(player, Arc::new(card));
            }
        }
        Ok(self)
    }

    fn request(&self, line: &Line) -> ScoreFramesRequest {
        scorer::request(self.session.discipline, line.no_tap, line.frames.iter().flatten())
    }
}

impl Model for Scorer {
    const NAME: &'static str = "session";

    type Event = stored::Event;
    type State = Evening;

    async fn fold(&self, evening: Option<&Evening>, events: Vec<Stored<stored::Event>>) -> Result<Evening, Status> {
        let mut evening = evening.cloned();
        for Stored { time, event, .. } in events {
            match (&mut evening, Event::try_from(event)?) {
                (None, Event::Opened(opening)) => {
                    evening = Session::open(&opening, time.0).map(|session| Evening { session, cards: Cards::new() });
                }
                (Some(evening), event) => evening.session.apply(&event, time.0).ok_or_else(out_of_order)?,
                (None, _) => return Err(out_of_order()),
            }
        }
        Ok(evening.ok_or_else(out_of_order)?.scored(self).await?)
    }

    fn index(evening: &Evening) -> Index {
        wire::summary::index(&evening.session)
    }
}

fn out_of_order() -> Status {
    damaged("an event does not fit those before it")
}
