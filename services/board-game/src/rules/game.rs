//! What a move does. Players are known by their seat, which counts from 0.

use std::cmp::Reverse;

use super::{Board, Money, Overflow, Property, Square};

/// What the bank pays for each lap.
pub(crate) const SALARY: Money = Money::from_cents(50_000);

/// What happens to rent that a player cannot afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bankruptcy {
    /// It is paid in full, and the cash goes below 0.
    Debt,
    /// No money moves.
    Forfeit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Die(u8);

impl Die {
    pub(crate) fn new(pips: impl TryInto<u8>) -> Option<Self> {
        pips.try_into().ok().filter(|pips| (1..=6).contains(pips)).map(Self)
    }

    pub(crate) fn pips(self) -> u8 {
        self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    pub(crate) step: usize,
    pub(crate) moves: i64,
    pub(crate) laps: i64,
    pub(crate) skips: i64,
    pub(crate) cash: Money,
    pub(crate) rent_received: Money,
    pub(crate) rent_paid: Money,
    pub(crate) purchases: Money,
    /// How many played on after this player went out; 0 while the player is in.
    outlasted_by: usize,
}

impl Player {
    pub(crate) fn is_out(&self) -> bool {
        self.outlasted_by > 0
    }

    /// The lower, the better.
    fn standing(&self) -> (usize, Reverse<Money>) {
        (self.outlasted_by, Reverse(self.cash))
    }
}

/// What a player met at the end of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    Start,
    Skip,
    Bought { price: Money },
    TooDear { price: Money },
    Own,
    Rent { rent: Money, owner: usize },
    Bankrupt { rent: Money, owner: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) seat: usize,
    pub(crate) die: Die,
    pub(crate) from_step: usize,
    pub(crate) to_step: usize,
    pub(crate) laps: u8,
    pub(crate) landing: Landing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    board: Board,
    bankruptcy: Bankruptcy,
    players: Vec<Player>,
    still_in: usize,
    /// The seat of each square's last buyer, by step. Going out need not touch it: see [`Self::owner`].
    buyers: Vec<Option<usize>>,
}

impl Game {
    pub(crate) fn new(board: Board, players: usize, cash: Money, bankruptcy: Bankruptcy) -> Self {
        let buyers = vec![None; board.ring().len()];
        Self {
            board,
            bankruptcy,
            players: vec![Player { cash, ..Player::default() }; players],
            still_in: players,
            buyers,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn bankruptcy(&self) -> Bankruptcy {
        self.bankruptcy
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.players
    }

    pub(crate) fn is_over(&self) -> bool {
        self.still_in <= 1
    }

    pub(crate) fn rounds(&self) -> i64 {
        self.players.iter().map(|player| player.moves).max().unwrap_or(0)
    }

    /// From 1: those still in by cash, then those out, the last to go first. Tied players share one.
    pub(crate) fn rank(&self, player: &Player) -> usize {
        1 + self.players.iter().filter(|other| other.standing() < player.standing()).count()
    }

    /// `None` is the bank, which takes back the properties of a player who is out.
    pub(crate) fn owner(&self, step: usize) -> Option<usize> {
        let buyer = (*self.buyers.get(step)?)?;
        (!self.players.get(buyer)?.is_out()).then_some(buyer)
    }

    /// Plays a move, or ignores it if the player is out or the game over. After an error the game is half moved.
    #[inline(always)]
    pub(crate) fn play(&mut self, seat: usize, die: Die) -> Result<Option<Move>, Overflow> {
        let (over, ring) = (self.is_over(), self.board.ring());
        let Some(player) = self.players.get_mut(seat).filter(|player| !over && !player.is_out()) else {
            return Ok(None);
        };
        let (from_step, mut to_step, mut laps) = (player.step, player.step + usize::from(die.0), 0);
        let square = loop {
            if let Some(square) = ring.get(to_step) {
                break square;
            }
            to_step -= ring.len();
            laps += 1;
            player.laps += 1;
            player.cash = player.cash.plus(SALARY)?;
        };
        player.step = to_step;
        player.moves += 1;
        let landing = match *square {
            Square::Start => Landing::Start,
            Square::Skip => {
                player.skips += 1;
                Landing::Skip
            }
            Square::Property(property) => self.visit(seat, to_step, property)?,
        };
        Ok(Some(Move { seat, die, from_step, to_step, laps, landing }))
    }

    #[inline(always)]
    fn visit(&mut self, seat: usize, step: usize, Property { price, rent, .. }: Property) -> Result<Landing, Overflow> {
        let Some(owner) = self.owner(step) else {
            return self.offer(seat, step, price);
        };
        // The two are the same player exactly when they cannot be borrowed apart.
        let Ok([tenant, landlord]) = self.players.get_disjoint_mut([seat, owner]) else {
            return Ok(Landing::Own);
        };
        let affordable = rent <= tenant.cash;
        if affordable || self.bankruptcy == Bankruptcy::Debt {
            tenant.cash = tenant.cash.minus(rent)?;
            tenant.rent_paid = tenant.rent_paid.plus(rent)?;
            landlord.cash = landlord.cash.plus(rent)?;
            landlord.rent_received = landlord.rent_received.plus(rent)?;
        }
        if affordable {
            return Ok(Landing::Rent { rent, owner });
        }
        self.still_in -= 1;
        tenant.outlasted_by = self.still_in;
        Ok(Landing::Bankrupt { rent, owner })
    }

    fn offer(&mut self, seat: usize, step: usize, price: Money) -> Result<Landing, Overflow> {
        match (self.players.get_mut(seat), self.buyers.get_mut(step)) {
            (Some(player), Some(buyer)) if price <= player.cash => {
                player.cash = player.cash.minus(price)?;
                player.purchases = player.purchases.plus(price)?;
                *buyer = Some(seat);
                Ok(Landing::Bought { price })
            }
            _ => Ok(Landing::TooDear { price }),
        }
    }
}
