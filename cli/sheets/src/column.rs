//! What a column's name says that it holds, in English or Portuguese.

use boliche_table::words;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Column {
    /// `F1`, `Frame 1`.
    Frame(u8),
    /// `1`: a frame, or a ball if the numbers go on past a game's frames.
    Number(u8),
    /// `f1_t2`: a frame, and a ball of it.
    Box(u8, u8),
    /// `R1`: a ball of the game.
    Ball(u8),
    /// `Bonus`: more of the tenth frame.
    Fill,
    /// `frames`: every ball.
    Game,
    /// `Frame`: the sheet has a row for each.
    FrameNumber,
    /// `Round`: a frame's number, or that of a tournament's round.
    Round,
    Discipline,
    Scratch,
    Total,
    Name,
    Unnamed,
    Other,
}

const FRAME: &[&str] = &["f", "fr", "frm", "frame", "q", "quadro", "rodada"];
const BALL: &[&str] = &[
    "b",
    "r",
    "t",
    "ball",
    "roll",
    "throw",
    "shot",
    "try",
    "bola",
    "rolagem",
    "arremesso",
    "jogada",
    "lance",
    "lancamento",
    "tentativa",
];
const FILL: &[&str] = &["bonus", "extra", "fill"];
const GAME: &[&str] = &[
    "frames",
    "marks",
    "notation",
    "rolls",
    "balls",
    "throws",
    "quadros",
    "marcas",
    "notacao",
    "rolagens",
    "jogadas",
    "bolas",
    "arremessos",
];
const TOTAL: &[&str] = &["total", "score", "points", "pins", "pontos", "pontuacao", "placar", "pinos"];
const NAME: &[&str] = &["name", "player", "bowler", "surname", "nome", "sobrenome", "jogador", "jogadora", "atleta"];
/// Words that change no column's meaning: ordinals' endings, and those of `First name` or `Total de pontos`.
const IDLE: &[&str] = &["st", "nd", "rd", "th", "o", "a", "of", "de", "do", "da", "final", "first", "last", "full"];

impl Column {
    pub(crate) fn named(name: &str) -> Self {
        // The boxes of a frame may be lettered, as in `F1a` and `F1b`.
        for (letters, ball) in [['a', 'A'], ['b', 'B'], ['c', 'C']].into_iter().zip(1..) {
            let frame = name.strip_suffix(letters).filter(|rest| rest.ends_with(|c: char| !c.is_alphabetic()));
            if let Some(Self::Frame(frame) | Self::Number(frame)) = frame.map(Self::by_words) {
                return Self::Box(frame, ball);
            }
        }
        Self::by_words(name)
    }

    fn by_words(name: &str) -> Self {
        let all = words(name);
        let numbers = Vec::from_iter(all.iter().filter_map(|word| word.parse::<u8>().ok()));
        let is_said = |word: &&str| word.parse::<u8>().is_err() && !IDLE.contains(word);
        let said = Vec::from_iter(all.iter().map(String::as_str).filter(is_said));
        let only = |kinds: &[&[&str]]| said.iter().all(|word| kinds.iter().any(|kind| kind.contains(word)));
        let has = |kind: &[&str]| said.iter().any(|word| kind.contains(word));
        match *numbers.as_slice() {
            _ if name.is_empty() || name.starts_with("Unnamed: ") => Self::Unnamed,
            // `[1, F]` and `F1/` are marks with a foul.
            [_] if only(&[&["f"]]) && name.contains(['[', ']', '{', '}', '/', ',', ';', '|', '\t']) => Self::Other,
            _ if has(FILL) && only(&[FILL, BALL]) => Self::Fill,
            [ball, frame]
                if only(&[FRAME, BALL]) && has(FRAME) && said.first().is_some_and(|word| BALL.contains(word)) =>
            {
                Self::Box(frame, ball)
            }
            [frame, ball] if only(&[FRAME, BALL]) => Self::Box(frame, ball),
            [number] if said.is_empty() => Self::Number(number),
            [number] if only(&[FRAME]) => Self::Frame(number),
            [number] if only(&[BALL]) => Self::Ball(number),
            [] => match said.as_slice() {
                [] => Self::Other,
                ["frame" | "quadro"] | ["frame" | "quadro", "number" | "no" | "num" | "id"] => Self::FrameNumber,
                ["round" | "rodada"] => Self::Round,
                ["discipline" | "disciplina" | "modalidade"] => Self::Discipline,
                _ if only(&[GAME]) => Self::Game,
                _ if has(&["scratch"]) && only(&[TOTAL, &["scratch"]]) => Self::Scratch,
                _ if has(TOTAL) && only(&[TOTAL, &["game", "jogo"]]) => Self::Total,
                _ if only(&[NAME]) => Self::Name,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}
