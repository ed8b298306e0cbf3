//! A game in words: the seven statistics, and what a move did.

use super::{Bankruptcy, Game, Landing, Money, Move, Player};

impl Game {
    /// The text of estatistica.txt.
    pub(crate) fn report(&self, drop_zero_cents: bool) -> String {
        let money = |amount: Money| if drop_zero_cents { format!("{amount:#}") } else { amount.to_string() };
        let each = |figure: &dyn Fn(&Player) -> String| {
            let figures = (1..).zip(self.players()).map(|(number, player)| format!("{number}-{}", figure(player)));
            figures.collect::<Vec<_>>().join(";")
        };
        let lines = [
            self.rounds().to_string(),
            each(&|player| player.laps.to_string()),
            each(&|player| money(player.cash)),
            each(&|player| money(player.rent_received)),
            each(&|player| money(player.rent_paid)),
            each(&|player| money(player.purchases)),
            each(&|player| player.skips.to_string()),
        ];
        (1..).zip(lines).map(|(number, line)| format!("{number}:{line}\n")).collect()
    }

    /// Tells the move that was just played.
    pub(crate) fn narrate(&self, played: &Move) -> String {
        let (from, to) = (self.board().position(played.from_step), self.board().position(played.to_step));
        let laps = match played.laps {
            0 => String::new(),
            1 => "collects 1 lap, ".to_owned(),
            laps => format!("collects {laps} laps, "),
        };
        let landing = match (played.landing, self.bankruptcy()) {
            (Landing::Start, _) => "stops on the start".to_owned(),
            (Landing::Skip, _) => "stops on a skip-a-turn square".to_owned(),
            (Landing::Bought { price }, _) => format!("buys it for {price}"),
            (Landing::TooDear { price }, _) => format!("cannot afford to buy it for {price}"),
            (Landing::Own, _) => "already owns it".to_owned(),
            (Landing::Rent { rent, owner }, _) => format!("pays {rent} to player {}", owner + 1),
            (Landing::Bankrupt { rent, owner }, Bankruptcy::Debt) => {
                format!("pays {rent} to player {} and is out", owner + 1)
            }
            (Landing::Bankrupt { rent, owner }, Bankruptcy::Forfeit) => {
                format!("cannot pay {rent} to player {} and is out", owner + 1)
            }
        };
        let cash = self.players().get(played.seat).map(|player| player.cash).unwrap_or_default();
        format!("player {} rolls {}, {from} -> {to}, {laps}{landing}; cash {cash}", played.seat + 1, played.die.pips())
    }
}
