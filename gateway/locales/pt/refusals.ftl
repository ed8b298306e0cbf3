### The API's common refusals, each under its reason. For the rest a page shows the API's own sentence.

STALE_REVISION = O jogo mudou antes, e nada foi lançado. Confira a tela.
TOKEN_REQUIRED = Leia o código QR na recepção, ou entre.
STAFF_ONLY = Peça isso na recepção.
INVALID_NAME = O nome deve ter de 1 a 40 caracteres comuns.
INVALID_PARTY_SIZE = A pista recebe de um a seis jogadores.
INVALID_PLAYER_COUNT = A mesa recebe de dois a oito jogadores.
INVALID_HANDICAP = Informe handicap ou média, de 0 a 300.
INVALID_GAMES_BOUGHT = Informe ao menos os jogos já iniciados, e no máximo 100.
LANE_TAKEN = Essa pista está ocupada. Escolha uma livre.
LANE_FULL = A pista já tem seis jogadores.
LAST_PLAYER = Alguém precisa continuar jogando.
SESSION_CLOSED = Esta sessão já foi encerrada.
TABLE_CLOSED = Esta mesa já foi encerrada.
GAME_OVER = Este jogo já terminou.
GAME_NOT_OVER = Termine este jogo primeiro.
NO_GAMES_LEFT = Os jogos acabaram. Peça mais na recepção.
NOTHING_TO_UNDO = Não há nada para desfazer.
TOO_MANY_PINS = Não há tantos pinos em pé.
INVALID_STANDING = Esses pinos não podem ter ficado em pé.
FRAME_UNFINISHED = Esse frame precisa de todas as bolas.
DATA_DAMAGED = O registro deste jogo está danificado. Avise a recepção.
