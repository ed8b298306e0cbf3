### A lane's screens, when it is not simply in play, and what Undo takes back.

lane-out-of-service = Fora de serviço
lane-reserved-for = Reservada às { $time }
tag-parked = Em pausa
# As in English.
tag-bumpers = Bumpers
keypad-parked = O jogo está em pausa, com os placares guardados e o relógio parado. A recepção indicará uma pista.
time-up-finish-round = O tempo acabou. Termine esta rodada ou peça mais na recepção.
time-up-ask = O tempo acabou. Peça mais na recepção.
undo-pins =
    { $pins ->
        [0] Zero
        [one] { $pins } pino
       *[other] { $pins } pinos
    } no frame { $frame }
undo-points = { $points } pontos no frame { $frame }
undo-strike = Strike no frame { $frame }
undo-spare = Spare no frame { $frame }
undo-foul = Falta no frame { $frame }
undo-correction = Correção do frame { $frame }
undo-hand-over = Repasse do frame { $frame }
undo-at-desk = Peça na recepção
