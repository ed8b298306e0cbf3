//! A venue with each service in a process of its own.

use super::Server;

pub(crate) struct Apart {
    pub(crate) scoring: Server,
    pub(crate) lanes: Server,
    pub(crate) board: Server,
    pub(crate) gateway: Server,
}

impl Apart {
    pub(crate) fn start() -> Self {
        Self::prepare().map(Server::started)
    }

    /// Wired together, and not yet started.
    pub(crate) fn prepare() -> Self {
        let (scoring, board) = (Server::prepare(&["scoring"]), Server::prepare(&["board-game"]));
        let lanes = Server::prepare(&["lane-session", "--scoring", &scoring.url]);
        let gateway = Server::prepare(&[
            "gateway",
            "--scoring",
            &scoring.url,
            "--lane-session",
            &lanes.url,
            "--board-game",
            &board.url,
        ]);
        Self { scoring, lanes, board, gateway }
    }

    /// Does something to each process, the gateway last.
    pub(crate) fn map(self, each: impl Fn(Server) -> Server) -> Self {
        Self {
            scoring: each(self.scoring),
            lanes: each(self.lanes),
            board: each(self.board),
            gateway: each(self.gateway),
        }
    }
}
