### The league service's refusals. For a call to that service, LEAGUE-X takes the place of the words for X.

LEAGUE-STALE_REVISION = Outra pessoa alterou a liga antes, e nada foi salvo. Confira e tente de novo.
LEAGUE-DATA_DAMAGED = O registro desta liga está danificado.
LEAGUE-INVALID_DATE = Cada data sem rodada deve ser um dia em que a liga jogaria.
LEAGUE-INVALID_AVERAGE = Essa média é impossível. Pinos trazidos precisam dos seus jogos.
LEAGUE-INVALID_LANE = Dê a cada confronto sua própria pista ímpar.
LEAGUE-INVALID_SCHEDULE = Rodadas de posição e turnos devem caber nas semanas da temporada.
LEAGUE-UNKNOWN_TEAM = Escolha a equipe de cada lado. Só uma rodada de posição segue a classificação.
LEAGUE_ARCHIVED = Esta liga está arquivada, e não aceita alterações.
LEAGUE_FULL = Uma liga comporta 100 equipes, 2.000 jogadores e 60 semanas.
TEAM_TWICE = Uma equipe só pode ter um confronto por semana.
TOO_FEW_TEAMS = Inclua antes duas equipes ou mais.
HAS_SCORES = Isso apagaria jogos. Limpe-os antes.
BOWLER_ON_A_LINE = Este jogador tem jogos. Passe-o para os reservas, ou junte-o a outro.
RULES_DO_NOT_FIT = Os jogos já lançados não cabem nestas regras.
