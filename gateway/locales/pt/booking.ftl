### Reservations, the waiting list and groups.

reservations = Reservas
new-reservation = Nova reserva
change-reservation = Alterar reserva
arriving = Chegando
see-all = Ver todas ({ $count })
late = Atrasada
people =
    { $people ->
        [1] { $people } pessoa
       *[other] { $people } pessoas
    }
on-lanes =
    { $count ->
        [1] pista { $lanes }
       *[other] pistas { $lanes }
    }
phone = Telefone
head-count = Pessoas
lane-count = Nº de pistas
as-needed = Auto
any-lanes = Qualquer
which-lanes = Quais pistas
which-lanes-hint = Números das pistas, como 7, 8
date = Data
note = Observação
note-optional = Observação (opcional)
free-times = Horários livres por perto
no-free-times = Nenhum horário livre nesse dia.
next-start-that-fits = O próximo horário que cabe é { $date }, às { $time }.
take-that-time = Usar esse
book = Reservar
seat = Chamar
seat-now = Abrir as pistas
seat-anywhere = Abrir em quaisquer pistas livres
would-run-into = Se entrar agora nas suas pistas, vai invadir a reserva das { $time } de
reserved-lanes-blocked =
    { $count ->
        [one] A pista { $lanes } está fora de serviço.
       *[other] As pistas { $lanes } estão fora de serviço.
    }
names-optional = Nomes dos jogadores (opcional; dá para mudar depois)
move-or-change = Remarcar ou alterar
no-show = Não veio
confirm-no-show = Sim, não vieram
cancel-reservation = Cancelar reserva
confirm-cancel = Sim, cancelar
gives-up-lanes = As pistas voltam a ficar disponíveis.
state-expected = Aguardada
state-seating = Abrindo
state-seated = Atendida
state-cancelled = Cancelada
lanes-and-ranking = Pistas e classificação
no-reservations = Nenhuma reserva para este dia.
key-timed = Em jogo, por tempo
key-estimated = Em jogo, fim estimado
tap-to-book = Toque em um espaço vazio para reservar.

## Days

today = Hoje
show-day = Ver
previous-day = Dia anterior
next-day = Dia seguinte
weekday =
    { $day ->
        [1] Segunda-feira
        [2] Terça-feira
        [3] Quarta-feira
        [4] Quinta-feira
        [5] Sexta-feira
        [6] Sábado
       *[7] Domingo
    }
weekday-short =
    { $day ->
        [1] Seg
        [2] Ter
        [3] Qua
        [4] Qui
        [5] Sex
        [6] Sáb
       *[7] Dom
    }

## The waiting list

waiting-list = Fila de espera
add-to-waiting-list = Incluir na fila de espera
nobody-waits = Ninguém na fila.
lane-is-ready = pista { $lanes } livre
wait-about = cerca de { $minutes } min
wait-unknown = sem previsão
waiting-since = Na fila desde
choose-lanes = Escolher as pistas
take-off-list = Tirar da fila
loses-place = O grupo perde a vez.
no-longer-waiting = Este grupo não está mais na fila.

## Groups

groups = Eventos
open-group = Abrir evento
group-hint = Várias pistas sob um só nome, com os jogadores distribuídos por igual e uma só classificação. Informe as pessoas, os nomes, ou ambos.
group-name = Nome do evento
open-lanes = Abrir as pistas
combined-ranking = Classificação geral
left-unseated =
    { $people ->
        [one] { $people } pessoa ficou sem pista, porque a sua foi ocupada nesse meio-tempo. Abra uma para ela.
       *[other] { $people } pessoas ficaram sem pista, porque a sua foi ocupada nesse meio-tempo. Abra uma para elas.
    }
rename-players = Nomes
place = Posição
total-pins = Pinos
