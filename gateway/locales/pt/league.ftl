### A league's sheets, which its bowlers see.

league = Liga
leagues = Ligas
league-service = O serviço de ligas
past-leagues = Ligas encerradas
unnamed-league = Liga sem nome
archived = Arquivada
not-published = Não publicada
league-standings = Classificação
schedule = Tabela
recaps = Súmulas
highs = Recordes
latest = Mais recente
and-games-since = , mais os jogos desde então
week = Semana
week-number = Semana { $week }
team = Equipe
team-number = Equipe { $team }
substitutes = Reservas
vacant = Vaga
bye = Folga
forfeits = W.O.
postponed = Adiado
position-round = Rodada de posição
starts-part = Inicia um turno
part-from = Turno { $part }, desde a semana { $week }
whole-year = O ano todo
whole-season = A temporada toda
bowled-on = Jogado nas pistas { $lanes }
results-of = Resultados da semana { $week }
next-lanes = Próximas pistas
my-next-lanes = Minhas próximas pistas
lanes-pair = Pistas { $pair }
against = contra
you-start-on = Você começa na pista { $lane }.
by-standings-so-far = Isso vale pela classificação atual, e pode mudar.
in-place = { $place }º lugar
my-team = Minha equipe
choose-my-team = Escolher minha equipe
all-teams = Todas as equipes
no-matches = Nenhum confronto.
no-schedule = Ainda não há tabela.
league-points = Pontos
# As in English.
pts = Pts
points-won = Ganhos
points-lost = Perdidos
unearned = Não obtidos
avg = Méd
new-avg = Nova méd
# As in English.
hcp = Hcp
gms = Jgs
with-hcp = Com hcp
to-raise = Sobe
to-drop = Cai
to-raise-hint = A série que aumenta a média
to-drop-hint = A série que baixa a média
roster-key = bk: média inicial. Sobe e cai: a próxima série que muda a média real em um pino.
games-key = a: ausente. i: jogo parcial. v: vaga. Nenhum deles entra na média.
highs-key = Só valem os jogos que o jogador fez inteiros, e com handicap só depois de { $games } jogos.
high-game = Maior jogo
high-series = Maior série
raises-with = Uma série de { $series } aumenta a média real de { $average }.
trend-key = A linha é a média após cada semana, e os pontos são os jogos.
captain-signs = Assinatura do capitão
how-worked-out = Como foi calculado
why-average =
    { $source ->
        [AVERAGE_SOURCE_TYPED] digitada pela secretaria.
        [AVERAGE_SOURCE_ENTERING] a média inicial, com só { $games } jogos antes.
        [AVERAGE_SOURCE_EARLIER_WEEKS] { $pins } pinos em { $games } jogos anteriores.
        [AVERAGE_SOURCE_OWN_GAMES] os jogos desta noite, por falta de anteriores.
       *[other] a pontuação de vaga, por falta de média.
    }
why-point =
    { $outcome ->
        [OUTCOME_WON] { $score } venceu { $against }.
        [OUTCOME_TIED] { $score } empatou com { $against }.
        [OUTCOME_LOST] { $score } perdeu para { $against }.
        [OUTCOME_EARNED] sem adversário, { $score } alcançou { $against }.
       *[other] sem adversário, { $score } não alcançou { $against }.
    }
high-name =
    { $kind ->
        [HIGH_KIND_TEAM_GAME] Jogo de equipe
        [HIGH_KIND_TEAM_SERIES] Série de equipe
        [HIGH_KIND_TEAM_HANDICAP_GAME] Jogo de equipe, com hcp
        [HIGH_KIND_TEAM_HANDICAP_SERIES] Série de equipe, com hcp
        [HIGH_KIND_BOWLER_GAME] Jogo
        [HIGH_KIND_BOWLER_SERIES] Série
        [HIGH_KIND_BOWLER_HANDICAP_GAME] Jogo, com hcp
        [HIGH_KIND_BOWLER_HANDICAP_SERIES] Série, com hcp
        [HIGH_KIND_AVERAGE] Média
       *[other] Maior evolução
    }
