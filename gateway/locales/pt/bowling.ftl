### The score sheet, the overhead screen and the keypad.

lane = Pista
lane-number = Pista { $lane }
game-number = Jogo { $game }
game-of = Jogo { $game } de { $games }
# As in English.
frame-number = Frame { $frame }
ball-number = Bola { $ball }
ten-pin = Dez pinos
current-frame = Frame atual
# As in English.
candlepin = Candlepin
# As in English.
duckpin = Duckpin
five-pin = Cinco pinos
# As in English.
handicap = Handicap
# As in English.
handicap-of = Hcp +{ $pins }
# As in English.
no-tap = No-tap
# As in English.
no-tap-of = No-tap { $pins }
away = Ausente
max = Máx
series = Série
winner = Vitória
perfect = Perfeito
loser = Lanterna
up-now = É a vez de
standings = Classificação final
game-over = Fim de jogo
# As in English.
strike = Strike!
double = Duplo!
# As in English.
turkey = Turkey!
strikes-in-a-row = { $strikes } seguidos!
# As in English.
spare = Spare!
perfect-game = Jogo perfeito!
lane-ready = Pista livre
lane-ready-hint = Peça esta pista na recepção.
pins-left = em pé
counts = Número
pin-deck = Pinos
foul = Falta
miss = Zero
all-down = Todos
tap-standing = Toque nos pinos que ficaram em pé.
pin-number = Pino { $pin }
record = Lançar
keyboard-hint = Teclas: 0–9, X, /, F para falta, U para desfazer.
correct-hint = Toque em um frame para corrigi-lo.
correct-frame = Corrigir o frame { $frame }
was = Era
becomes = Passa a ser
start-over = Recomeçar
next-game = Próximo jogo
no-games-left = Esse foi o último jogo. Peça mais na recepção.
add-player = Incluir jogador
step-away = Ausentar
come-back = Voltou
remove = Remover
confirm-remove = Sim, remover
remove-hint = O jogo inacabado dessa pessoa é descartado.
keyboard-hint-foul-first = Teclas: o valor, X, /, F antes do valor de uma falta, U para desfazer.
statistics = Estatísticas
# As in English.
strikes = Strikes
# As in English.
spares = Spares
single-pins = Pinos únicos
# As in English.
splits = Splits
open-frames = Frames abertos
first-ball = Primeira bola
with-tenths = { $whole },{ $tenths }
statistics-hint = Acertos e chances, em todos os jogos. A média é dos jogos completos, sem handicap.
statistics-unavailable = Não é possível calcular as estatísticas agora.
