//! What a header says that its columns hold, in English or Portuguese.

use boliche_table::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Rules,
    Roster,
    Scores,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Column {
    Name,
    FirstName,
    LastName,
    Key,
    TeamNumber,
    Team,
    Position,
    EnteringAverage,
    Average,
    CarriedPins,
    CarriedGames,
    Week,
    Date,
    Lane,
    Game(i32),
    Series,
    TypedAverage,
    FromGame,
    Forfeit,
    Postponed,
    MatchDate,
    PositionRound,
    StartsPart,
    Rule,
    Value,
}

pub(super) const TEAM_WORDS: &[&str] = &["team", "tm", "time", "equipe", "equipa"];
pub(super) const WEEK_WORDS: &[&str] = &["week", "wk", "semana", "sem", "rodada", "etapa"];
const GAME_WORDS: &[&str] = &["game", "gm", "g", "jogo", "j", "partida", "linha"];
const NUMBER_WORDS: &[&str] = &["no", "nr", "num", "number", "numero", "n"];
pub(super) const ORDINAL_ENDINGS: &[&str] = &["st", "nd", "rd", "th", "o", "a"];
/// The small words of `Nome do jogador`.
const IDLE_WORDS: &[&str] = &["s", "of", "de", "do", "da"];
/// A table with one of these is standings, and no roster.
const RESULT_WORDS: &[&str] = &["won", "lost", "wins", "losses", "ganhos", "perdidos", "vitorias", "derrotas"];
const ENGLISH_WORDS: &[&str] = &["team", "name", "bowler", "player", "week", "game", "gm"];

/// The headings of each column, without case, accents, spaces or idle words.
const HEADINGS: &[(Column, &str)] = &[
    (
        Column::Name,
        "name bowler player bowlername playername fullname nome jogador jogadora atleta nomejogador nomeatleta",
    ),
    (Column::Name, "nomecompleto"),
    (Column::FirstName, "firstname first givenname forename primeironome"),
    (Column::LastName, "lastname last surname familyname sobrenome apelido ultimonome"),
    (Column::Key, "key chave"),
    (Column::TeamNumber, "teamid"),
    (Column::Team, "teamname nometime nomeequipe nomeequipa"),
    (Column::Position, "pos position order lineup posicao ordem"),
    (
        Column::EnteringAverage,
        "enteringavg enteringaverage enteringave entavg entering bookaverage bookavg bookave book",
    ),
    (Column::EnteringAverage, "startingaverage mediainicial mediaentrada mediaanterior"),
    (Column::Average, "avg ave average media"),
    (Column::CarriedPins, "pins totalpins pinfall carriedpins pinos totalpinos"),
    (Column::CarriedGames, "games gms totalgames carriedgames jogos partidas linhas"),
    (Column::Date, "date data dia"),
    (Column::Lane, "lane lanes ln pair pista pistas"),
    (Column::Series, "series ss scratchseries scratchtotal total serie soma"),
    (Column::TypedAverage, "typedaverage mediadigitada"),
    (Column::FromGame, "fromgame desdejogo"),
    (Column::Forfeit, "forfeit wo"),
    (Column::Postponed, "postponed adiado adiada"),
    (Column::MatchDate, "matchdate dataconfronto"),
    (Column::PositionRound, "positionround rodadaposicao"),
    (Column::StartsPart, "startspart iniciaturno"),
    (Column::Rule, "rule setting regra"),
    (Column::Value, "value valor"),
];

impl Column {
    fn of(heading: &str) -> Option<Self> {
        let all = words(heading);
        let is_numbered = heading.contains('#') || all.iter().any(|word| NUMBER_WORDS.contains(&&**word));
        let mut words = Vec::from_iter(all.iter().map(String::as_str));
        // Letter case tells where `EnteringAvg` parts, but `TeAm` is one word.
        let whole = words.concat();
        words.retain(|word| !NUMBER_WORDS.contains(word));
        let game = |number: &str| number.parse().ok().filter(|&game| game > 0).map(Self::Game);
        let named = |name: &str| match name {
            _ if TEAM_WORDS.contains(&name) => Some(if is_numbered { Self::TeamNumber } else { Self::Team }),
            _ if WEEK_WORDS.contains(&name) => Some(Self::Week),
            _ => HEADINGS.iter().find(|(_, names)| names.split(' ').any(|each| each == name)).map(|found| found.0),
        };
        let is_ordinal = matches!(words[..], [_, ending] if ORDINAL_ENDINGS.contains(&ending));
        words.retain(|word| !IDLE_WORDS.contains(word) && !ORDINAL_ENDINGS.contains(word));
        match words[..] {
            [number] if is_ordinal && game(number).is_some() => game(number),
            [word, number] | [number, word] if GAME_WORDS.contains(&word) && game(number).is_some() => game(number),
            // `Bowler #` is a number.
            _ => {
                named(&words.concat()).or_else(|| named(&whole)).filter(|&found| !(is_numbered && found == Self::Name))
            }
        }
    }

    fn belongs_in(self, kind: Kind) -> bool {
        use Column::*;
        match self {
            Rule | Value => kind == Kind::Rules,
            CarriedPins | CarriedGames => kind == Kind::Roster,
            Name | FirstName | LastName | Key | TeamNumber | Team | Position | EnteringAverage | Average => {
                kind != Kind::Rules
            }
            _ => kind == Kind::Scores,
        }
    }
}

/// What a row would be the header of, and its columns. Of two that hold the same, other than a game or a name, the
/// first counts.
pub(super) fn header(cells: &[&str]) -> Option<(Kind, Vec<Option<Column>>)> {
    use Column::*;
    let mut columns = Vec::from_iter(cells.iter().map(|cell| Column::of(cell).filter(|_| !cell.ends_with(':'))));
    let is_number = |cell: &&str| cell.parse::<u32>().is_ok();
    if let Some(first) = cells.iter().position(is_number) {
        // Only games are headed by bare numbers, and those run 1, 2, 3.
        let count = cells.iter().copied().filter(is_number).count();
        for (game, (cell, column)) in (1..).zip(cells.iter().zip(&mut columns).skip(first).take(count)) {
            *column = Some(Game(cell.parse().ok().filter(|&number| number == game && count > 1)?));
        }
    }
    tell_teams_apart(cells, &mut columns);
    let has = |wanted: &[Column]| columns.iter().flatten().any(|column| wanted.contains(column));
    let (has_games, has_name) =
        (columns.iter().any(|it| matches!(it, Some(Game(_)))), has(&[Name, FirstName, LastName]));
    let kind = match () {
        () if has(&[Rule]) && has(&[Value]) => Kind::Rules,
        () if has_games && (has_name || has(&[Key, Week, Date])) => Kind::Scores,
        () if has(&[Week, Date]) && has(&[Lane]) && has(&[Team, TeamNumber]) => Kind::Scores,
        () if has_name && !has(&[Week, Series]) && !has_word(cells, RESULT_WORDS) => Kind::Roster,
        () => return None,
    };
    let mut seen = Vec::new();
    for column in &mut columns {
        *column =
            column.filter(|it| it.belongs_in(kind) && (matches!(it, Game(_) | Name | LastName) || !seen.contains(it)));
        seen.extend(*column);
    }
    Some((kind, columns))
}

fn has_word(cells: &[&str], wanted: &[&str]) -> bool {
    cells.iter().flat_map(|cell| words(cell)).any(|word| wanted.contains(&&*word))
}

/// Among English headings `Time` is no team, and beside `Team Name`, `Team` is its number.
fn tell_teams_apart(cells: &[&str], columns: &mut [Option<Column>]) {
    let is_team = |column: &Option<Column>| *column == Some(Column::Team);
    let is_english = has_word(cells, ENGLISH_WORDS);
    for (_, column) in cells.iter().zip(&mut *columns).filter(|(cell, _)| is_english && words(cell) == ["time"]) {
        *column = None;
    }
    if columns.iter().filter(|column| is_team(column)).count() > 1 {
        let bare = cells.iter().zip(columns).find(|(cell, column)| is_team(column) && words(cell).len() == 1);
        bare.into_iter().for_each(|(_, column)| *column = Some(Column::TeamNumber));
    }
}
