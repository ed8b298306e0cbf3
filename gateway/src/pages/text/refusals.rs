//! The API's common refusals, by reason, in English and Portuguese. For the rest a page shows the API's own sentence.

#[rustfmt::skip]
pub(super) const ALL: &[(&str, &str, &str)] = &[
    ("STALE_REVISION", "The game changed first, so nothing was recorded. Check the screen.",
        "O jogo mudou antes, e nada foi lançado. Confira a tela."),
    ("TOKEN_REQUIRED", "Scan the QR code at the front desk, or sign in.", "Leia o código QR na recepção, ou entre."),
    ("STAFF_ONLY", "Ask the front desk to do this.", "Peça isso na recepção."),
    ("INVALID_NAME", "A name takes 1 to 40 plain characters.", "O nome deve ter de 1 a 40 caracteres comuns."),
    ("INVALID_PARTY_SIZE", "A lane takes one to six players.", "A pista recebe de um a seis jogadores."),
    ("INVALID_PLAYER_COUNT", "A table takes two to eight players.", "A mesa recebe de dois a oito jogadores."),
    ("INVALID_HANDICAP", "Give a handicap or an average, from 0 to 300.", "Informe handicap ou média, de 0 a 300."),
    ("INVALID_GAMES_BOUGHT", "Give at least the games begun, and at most 100.",
        "Informe ao menos os jogos já iniciados, e no máximo 100."),
    ("LANE_TAKEN", "That lane is taken. Choose a free one.", "Essa pista está ocupada. Escolha uma livre."),
    ("LANE_FULL", "The lane already has six players.", "A pista já tem seis jogadores."),
    ("LAST_PLAYER", "Someone has to stay and bowl.", "Alguém precisa continuar jogando."),
    ("SESSION_CLOSED", "This session has ended.", "Esta sessão já foi encerrada."),
    ("TABLE_CLOSED", "This table has ended.", "Esta mesa já foi encerrada."),
    ("GAME_OVER", "This game is over.", "Este jogo já terminou."),
    ("GAME_NOT_OVER", "Finish this game first.", "Termine este jogo primeiro."),
    ("NO_GAMES_LEFT", "No games are left. Ask at the front desk.", "Os jogos acabaram. Peça mais na recepção."),
    ("NOTHING_TO_UNDO", "There is nothing to undo.", "Não há nada para desfazer."),
    ("TOO_MANY_PINS", "Not that many pins are standing.", "Não há tantos pinos em pé."),
    ("INVALID_STANDING", "Those pins cannot be the ones left.", "Esses pinos não podem ter ficado em pé."),
    ("FRAME_UNFINISHED", "That frame needs all its balls.", "Esse frame precisa de todas as bolas."),
    ("DATA_DAMAGED", "This game’s record is damaged. Tell the front desk.",
        "O registro deste jogo está danificado. Avise a recepção."),
];
