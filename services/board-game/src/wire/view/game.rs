//! The game as the API's messages.

use boliche_proto::boardgame::v1 as api;
use boliche_runtime::count;

use crate::rules::{Bankruptcy, Game, Landing, Money, Move, SALARY, Square, Table};

/// A player's number, or 0 for none.
pub(super) fn number(seat: Option<impl Into<usize>>) -> i32 {
    seat.map_or(0, |seat| count(seat.into() + 1))
}

impl From<api::Bankruptcy> for Bankruptcy {
    fn from(rule: api::Bankruptcy) -> Self {
        match rule {
            api::Bankruptcy::Unspecified | api::Bankruptcy::Debt => Self::Debt,
            api::Bankruptcy::Forfeit => Self::Forfeit,
        }
    }
}

impl From<&Game> for api::Rules {
    fn from(game: &Game) -> Self {
        let bankruptcy = match game.bankruptcy() {
            Bankruptcy::Debt => api::Bankruptcy::Debt,
            Bankruptcy::Forfeit => api::Bankruptcy::Forfeit,
        };
        Self { bankruptcy: bankruptcy.into() }
    }
}

impl From<&Game> for api::Statistics {
    fn from(game: &Game) -> Self {
        let players = (1..).zip(game.players()).map(|(number, player)| api::PlayerStatistics {
            player: number,
            laps: player.laps,
            cash_cents: player.cash.cents(),
            rent_received_cents: player.rent_received.cents(),
            rent_paid_cents: player.rent_paid.cents(),
            purchases_cents: player.purchases.cents(),
            skips: player.skips,
            out: player.is_out(),
            rank: count(game.rank(player)),
        });
        Self { rounds: game.rounds(), players: players.collect() }
    }
}

pub(super) fn players(game: &Game, names: &[String]) -> Vec<api::Player> {
    let players = (1..).zip(names).zip(game.players()).map(|((number, name), player)| api::Player {
        number,
        name: name.clone(),
        position: count(game.board().position(player.step)),
        cash_cents: player.cash.cents(),
        out: player.is_out(),
    });
    players.collect()
}

pub(super) fn squares(game: &Game) -> Vec<api::Square> {
    let squares = (1..).zip(game.board().squares()).map(|(position, (step, square))| match square {
        Square::Start => api::Square { position, kind: api::SquareKind::Start.into(), ..Default::default() },
        Square::Skip => api::Square { position, kind: api::SquareKind::Skip.into(), ..Default::default() },
        Square::Property(property) => api::Square {
            position,
            kind: api::SquareKind::Property.into(),
            property_type: property.kind as i32,
            price_cents: property.price.cents(),
            rent_cents: property.rent.cents(),
            owner: number(game.owner(step)),
        },
    });
    squares.collect()
}

pub(super) fn played(game: &Game, played: Move) -> api::Move {
    let (landing, amount, owner) = match played.landing {
        Landing::Start => (api::Landing::Start, Money::default(), None),
        Landing::Skip => (api::Landing::Skip, Money::default(), None),
        Landing::Bought { price } => (api::Landing::Bought, price, None),
        Landing::TooDear { price } => (api::Landing::TooDear, price, None),
        Landing::Own => (api::Landing::Own, Money::default(), None),
        Landing::Rent { rent, owner } => (api::Landing::Rent, rent, Some(owner)),
        Landing::Bankrupt { rent, owner } => (api::Landing::Bankrupt, rent, Some(owner)),
    };
    api::Move {
        player: number(Some(played.seat)),
        die: played.die.pips().into(),
        from_position: count(game.board().position(played.from_step)),
        to_position: count(game.board().position(played.to_step)),
        laps: played.laps.into(),
        landing: landing.into(),
        amount_cents: amount.cents(),
        owner: number(owner),
        salary_cents: SALARY.cents() * i64::from(played.laps),
    }
}

pub(super) fn cash_history(table: &Table) -> Vec<api::CashPoint> {
    let cash = |game: &Game| game.players().iter().map(|player| player.cash.cents()).collect();
    table.history().map(|(moves, game)| api::CashPoint { move_count: count(moves), cash_cents: cash(game) }).collect()
}
