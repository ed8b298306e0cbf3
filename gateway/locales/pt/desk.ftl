### The front desk.

lanes = Pistas
lanes-in-play = { $playing } de { $lanes } em jogo
free = Livre
open-lane = Abrir pista
open-lane-number = Abrir a pista { $lane }
manage = Gerenciar
screen = Telão
keypad = Teclado
best-today = Melhores do dia
no-best-yet = O primeiro jogo concluído assume o topo.
no-tables = Nenhuma mesa em jogo.
discipline = Modalidade
games = Jogos
no-limit = Sem limite
average = Média
none = Não
handicap-basis = Handicap pela média
basis-percent = Percentual
basis-base = Pontuação base
games-in-all = Total de jogos (0 para sem limite)
move-to = Mudar para a pista
move-party = Mudar
close-lane = Encerrar pista
close-lane-hint = A pista fica livre e os placares são guardados.
confirm-close = Sim, encerrar
damaged-short = Danificada
unreadable = Não é possível ler o registro.
close-damaged-hint = Não é possível ler o registro nem continuar o jogo. Ao encerrar, o que foi gravado fica guardado.
desk-service = O serviço da recepção
desk-down-hint = As pistas continuam abrindo e jogando; reservas e contas ficam para depois.
parties-waiting = { $parties } na fila
manage-lane = Gerenciar a pista { $lane }
finishing = Terminando
finished = Terminou
reserved-for = Reservada
reserved-at = reserva { $time }
clashes = Não termina a tempo da reserva das
parked-parties = Em pausa
parked-party = Grupo em pausa
last-on-lane = Estava na pista { $lane }
parties-owing = { $parties } devendo
left-owing = Saíram devendo
minutes = Minutos
add = Incluir
apply = Aplicar

## Opening a lane

name-or-list = Nome, ou cole “Ana, Bia, Caio”
too-many-names = A lista tem mais nomes do que lugares. Para mais de seis, abra um evento.
games-and-time = Jogos e tempo
handicaps-and-options = Handicaps e opções
limit-guests = Limitar o que os convidados alteram
reserved-from-for = Esta pista está reservada a partir das { $time } para
would-finish-at = Este grupo terminaria por volta das { $time }.
open-anyway = Abrir mesmo assim
lane-no-longer-free = A pista { $lane } não está mais livre.
open-another = Abra outra para o mesmo grupo:
no-lane-free-now = Não há pista livre.
take-out-of-service = Tirar esta pista de serviço
block-note = Qual é o problema (aparece no telão)
block-reserved = Esta pista está reservada a partir das { $time }. Mude essa reserva se a pista não voltar até lá.
block-lane = Tirar de serviço
out-of-service-since = Fora de serviço desde { $time }
back-in-service = Liberar a pista
is-in-service = Esta pista está liberada.

## Managing a party

one-more-game = +1 jogo
more-minutes = +{ $minutes } minutos
stop-clock = Parar relógio
start-clock = Soltar relógio
bill-and-close = Conta e encerrar
move-swap-or-park = Mudar, trocar ou pausar
bring-back = Voltar para uma pista
swap-or-park-instead = Troque com outro grupo, ou pause este até vagar uma pista.
swap-with = Trocar de pista com
choose-party = Escolha um grupo
swap = Trocar
park = Pausar
park-hint = Um grupo em pausa libera a pista e mantém os placares. O relógio para.
adjust-purchase = Alterar jogos, tempo ou limites dos convidados
minutes-to-add = Minutos a somar (−10 tira dez)
minutes-from-opening = Vender minutos, contados desde a abertura
lift-limit = Liberar
set-limit = Limitar
party-has-left = A pista deste grupo foi encerrada.

## Closing

game-unfinished = O jogo não terminou. Os placares são guardados, e a sessão pode ser retomada.
party-went-on = O grupo continuou depois desta leitura, e a pista segue aberta. Confira a conta e encerre de novo.
close-anyway = Encerrar mesmo assim
closed-at = Encerrada às { $time }
all-done = Pronto
close-finished = Encerrar terminadas ({ $lanes })
finished-lanes = Pistas que terminaram
none-finished = Nenhum grupo terminou.
debts-stay = O que faltar pagar continua na recepção.
time-up-in-frame = Tempo esgotado no frame { $frame }
has-time-left = Ainda tem tempo
close-ticked = Encerrar as pistas marcadas
some-went-on = Um grupo continuou depois que esta lista foi feita, e ficou aberto. Os outros foram encerrados.

## The demo

tips = Experimente
tip-open = Abra a pista 1
tip-open-rest = e jogue pelo teclado.
tip-screen = Veja o telão da pista 2
tip-screen-rest = contar o tempo.
tip-book = Reserve uma pista
tip-book-rest = ou chame um grupo da fila abaixo.
tip-table-rest = do jogo de tabuleiro.
no-best-in-demo = Jogos simulados não contam. Termine um você mesmo para assumir o topo.
demo-not-kept = Os grupos simulados da demonstração nunca são registrados; os que você abrir, sim.
