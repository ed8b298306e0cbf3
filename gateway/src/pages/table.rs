//! A board game's table, its files, and the list of tables.

use askama::Template;
use axum::{
    extract::{Path, Query},
    response::Response,
};
use boliche_proto::boardgame::v1::{
    ExportTableRequest, GetTableRequest, Landing, ListTablesRequest, ListTablesResponse, Move, Player,
    PlayerStatistics, Table,
};
use tonic::Status;

use super::{
    cash_chart::Chart,
    download::attachment,
    problem::Problem,
    records::Paging,
    ring::Ring,
    visit::{Page, Visit, render},
};

#[derive(Template)]
#[template(path = "table.html")]
struct TablePage {
    visit: Visit,
    table: Table,
    ring: Ring,
    chart: Chart,
}

impl TablePage {
    /// The players with their figures: in the order of turns, and by rank once the game is over.
    fn seats(&self) -> Vec<(&Player, &PlayerStatistics)> {
        let figures = self.table.statistics.iter().flat_map(|statistics| &statistics.players);
        let mut seats = Vec::from_iter(self.table.players.iter().zip(figures));
        if self.table.finished {
            seats.sort_by_key(|(_, figures)| figures.rank);
        }
        seats
    }

    fn name(&self, number: &i32) -> &str {
        self.table.players.iter().find(|player| player.number == *number).map_or("", |player| &player.name)
    }

    fn properties(&self, player: &Player) -> usize {
        self.table.squares.iter().filter(|square| square.owner == player.number).count()
    }

    fn landed_on(&self, position: &i32) -> bool {
        self.table.last_move.is_some_and(|last| last.to_position == *position)
    }

    fn rounds(&self) -> i64 {
        self.table.statistics.as_ref().map_or(0, |statistics| statistics.rounds)
    }

    /// The words between the name of the player who moved and that of the owner, if rent was due.
    fn story(&self, last: &Move) -> String {
        let lang = self.visit.lang;
        let sector = self.ring.sectors.iter().find(|sector| sector.square.position == last.to_position);
        let square = format!("{} {}", sector.map_or("", |sector| &sector.name), last.to_position);
        let amount = lang.money(last.amount_cents);
        match last.landing() {
            Landing::Start => lang.landed_on_start(),
            Landing::Skip => lang.landed_on_skip(),
            Landing::Bought => lang.bought(square, amount),
            Landing::TooDear => lang.too_dear(square, amount),
            Landing::Own => lang.at_home(square),
            Landing::Rent => lang.paid_rent(amount),
            Landing::Bankrupt => lang.went_bankrupt(amount),
            Landing::Unspecified => String::new(),
        }
    }

    /// Room for the chart's longest label.
    fn chart_margin(&self) -> usize {
        let labels = self.chart.grid.iter().map(|(cents, _)| self.visit.lang.money(cents).chars().count());
        labels.max().unwrap_or(0) * 8 + 8
    }

    fn lap_bonus(&self, last: &Move) -> String {
        self.visit.lang.lap_bonus(self.visit.lang.money(last.salary_cents))
    }
}

pub(super) async fn page(visit: Visit, Path(id): Path<String>) -> Page {
    let table = get(&visit, id).await.map_err(Problem::of_live_screen)?;
    render(&TablePage { ring: Ring::new(&table, visit.lang), chart: Chart::new(&table.cash_history), visit, table })
}

async fn get(visit: &Visit, table_id: String) -> Result<Table, Status> {
    Ok(visit.api().board().get_table(GetTableRequest { table_id }).await?.into_inner().table.unwrap_or_default())
}

pub(super) async fn file(visit: Visit, Path((table_id, name)): Path<(String, String)>) -> Result<Response, Problem> {
    let export = ExportTableRequest { table_id: table_id.clone() };
    let text = match name.as_str() {
        "tabuleiro.txt" => visit.api().board().export_table(export).await?.into_inner().board,
        "jogadas.txt" => visit.api().board().export_table(export).await?.into_inner().plays,
        "estatistica.txt" => get(&visit, table_id).await?.report,
        _ => return Err(Problem::NotFound),
    };
    Ok(attachment(&name, "text/plain", text))
}

#[derive(Template)]
#[template(path = "tables.html")]
struct Tables {
    visit: Visit,
    found: ListTablesResponse,
}

pub(super) async fn list(visit: Visit, Query(Paging { page }): Query<Paging>) -> Page {
    let request = ListTablesRequest { page_token: page, ..Default::default() };
    render(&Tables { found: visit.api().board().list_tables(request).await?.into_inner(), visit })
}
