### The board game.

board-game = Banco Imobiliário
start-table = Abrir mesa
starting-cash = Saldo inicial
bankruptcy = Aluguel que o jogador não pode pagar
debt = É pago por inteiro
forfeit = Não é pago
own-board = Tabuleiro próprio (tabuleiro.txt, opcional)
round-number = Rodada { $round }
board = O tabuleiro
start = Início
skip = Passe a vez
skip-short = Passe
residence = Residência
commerce = Comércio
industry = Indústria
# As in English.
hotel = Hotel
# As in English.
hospital = Hospital
square = Casa
price = Preço
rent = Aluguel
owner = Dono
roll-die = Jogar o dado
own-die = Ou informe o seu dado
die-of = Dado: { $pips }
no-moves = Jogue o dado para começar.
landed-on-start = para no início.
landed-on-skip = para em passe a vez.
bought = compra { $square } por { $price }.
too-dear = não tem { $price } para comprar { $square }.
at-home = visita a própria casa, { $square }.
paid-rent = paga { $rent } de aluguel a
went-bankrupt = vai à falência, devendo { $rent } a
lap-bonus = +{ $amount } do banco
out = Fora
holdings =
    { $properties ->
        [1] { $properties } imóvel
       *[other] { $properties } imóveis
    } · { $laps ->
        [1] { $laps } volta
       *[other] { $laps } voltas
    }
cash-chart = Saldo ao longo do jogo
move-number = Jogada { $moves }
export = Exportar
end-table = Encerrar mesa
end-table-hint = O jogo termina como está e fica guardado.
