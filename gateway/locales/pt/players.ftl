### Who bowls, in which order, and whose frame was whose.

bowl-earlier = Subir na ordem
bowl-next = Jogar a seguir
with-bumpers = Joga com bumpers
substitute = Substituir
substitute-name = Quem entra no lugar
substitute-from = A partir
from-this-game = Deste jogo
from-next-game = Do próximo jogo
title-for-last = Título de lanterna
no-title-for-last = Sem título de lanterna
limited-hint = Para mais jogadores ou handicap, peça na recepção.
wrong-turn = Vez errada?
someone-else-bowled = Foi outra pessoa que jogou
who-bowled = Quem jogou?
give-frame = Passar
exchange-frames = Trocar
wrong-turn-hint =
    “Passar” faz do último frame de um jogador o próximo do outro.
    Se cada um jogou o frame { $frame } no lugar do outro, escolha “Trocar”.
