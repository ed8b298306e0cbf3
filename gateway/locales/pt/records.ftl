### Past sessions, their score sheets and their histories.

score-sheet = Súmula
history = Histórico
print = Imprimir
download-csv = Baixar CSV
state = Situação
any = Todas
in-play = Em jogo
closed = Encerrada
opened = Aberta
since = De
until = Até
find = Buscar
nothing-found = Nada por aqui ainda.
next-page = Próxima página
time = Hora
change = O que aconteceu
details = Detalhes
lane-opened = Pista aberta
ball-recorded = Bola
left-standing = deixou { $pins }
undone = Desfeito
frame-corrected = Frame corrigido
player-added = Jogador incluído
player-updated = Jogador alterado
player-removed = Jogador removido
game-started = Jogo iniciado
games-bought = Jogos comprados
moved = Mudança de pista
lane-closed = Pista encerrada
other-change = Outra alteração
minutes-added = Tempo acrescentado
minutes-taken-off = Tempo descontado
clock-was-stopped = Relógio parado
clock-was-started = Relógio religado
party-was-parked = Grupo em pausa
session-was-resumed = Sessão retomada
order-changed = Ordem alterada
player-put-up = Chamado a jogar
frame-handed-over = Frame passado a outro
player-substituted = Substituição
options-changed = Opções alteradas
was-on-lane = Esteve na pista
last-lane = Última pista
count-balls =
    { $balls ->
        [one] { $balls } bola
       *[other] { $balls } bolas
    }
count-games =
    { $games ->
        [one] { $games } jogo
       *[other] { $games } jogos
    }
count-minutes =
    { $minutes ->
        [one] { $minutes } minuto
       *[other] { $minutes } minutos
    }
guests-are-limited = Convidados com limites
guests-are-free = Convidados sem limites
resume-button = Retomar
resume-title = Retomar esta sessão
resume-explained = O grupo continua com seus jogadores, jogos, tempo e conta, e ganha um novo link de convidados.
resume-on-lane = Retomar nesta pista
resume-no-lane = Nenhuma pista está livre.
resume-parked = Retomar em pausa
resume-parked-hint = Para corrigir a súmula ou esperar uma pista. O relógio fica parado.
resume-still-open = Esta sessão ainda está aberta.
carries-on = Esta retoma uma sessão anterior:
carried-on = Esta foi retomada, e seus jogos contam na sessão seguinte:
keep-sheet = Guardar a súmula
kept-hint = Salve ou compartilhe esta página: o link continua valendo depois que a pista for encerrada.
share-button = Compartilhar
share-sheet = Compartilhar a súmula
read-only-link = Link só de leitura
read-only-link-hint = Mostra estes placares, mesmo depois de encerrada a pista, e não altera nada.
slip-title = Filipeta
slip-until = até { $time }
slip-play = Leia para marcar os pontos pelo celular
slip-keep = Este continua valendo quando você chegar em casa.
