//! The rules of a lane, through the gateway.

mod corrections;
mod five_pin;
mod games;
mod moves;
mod players;
mod resuming;
mod search;
mod time;
mod turns;
mod watchers;

use boliche_proto::lane::v1::*;

use crate::support::Party;

impl Party {
    fn board(&self) -> Vec<&str> {
        self.game().scoreboard.lines().collect()
    }

    fn up(&self) -> &str {
        let game = self.game();
        game.lines.iter().find(|line| line.player_id == game.up_player_id).map_or("nobody", |line| &line.name)
    }

    fn standings(&self) -> Vec<(i32, i32, Title)> {
        self.game().lines.iter().map(|line| (line.total, line.rank, line.title())).collect()
    }

    async fn set_away(&mut self, index: usize, away: bool) {
        let request = UpdatePlayerRequest { player_id: self.player_id(index), away: Some(away), ..Default::default() };
        self.update_player(request).await.unwrap();
    }

    async fn earlier_game(&mut self, game: i32) -> Game {
        self.client.get_game(GetGameRequest { session_id: self.id(), game }).await.unwrap().into_inner().game.unwrap()
    }
}
