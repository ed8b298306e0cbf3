### A league secretary's pages.

new-league = Nova liga
new-league-hint = Primeiro as regras, depois as equipes e a tabela. Tudo pode ser mudado depois.
create-league = Criar a liga
how-many-teams = Quantas equipes
from-roster = De um arquivo
step-rules = Escolha as regras
step-teams = Inclua equipes e jogadores
step-schedule = Monte a tabela
step-publish = Publique
your-name = Seu nome
your-name-hint = O histórico o mostra ao lado das suas alterações.
enter-scores = Lançar jogos
teams = Equipes
files = Arquivos
league-settings = Ajustes
edit = Editar
scratch = Sem handicap
percent-of = { $percent }% de { $base }
finer-rules = Médias, ausências e folgas
negative-hint = Média acima da base dá handicap negativo
by-team-hint = Handicap de equipe: só o lado de menores médias recebe
rules-hint = Uma mudança vale para todas as semanas, inclusive as passadas.
system-name =
    { $system ->
        [four] 4 pontos
        [seven] 7 pontos
       *[other] 36 pontos, jogador contra jogador
    }
rule-name =
    { $rule ->
        [discipline] Modalidade
        [team-size] Jogadores por equipe
        [games] Jogos por confronto
        [handicap-base] Base do handicap
        [handicap-percent] Percentual do handicap
        [handicap-cap] Handicap máximo
        [negative-handicap] Handicap negativo
        [team-handicap] Handicap de equipe
        [entering-games] Jogos com a média inicial
        [absent-penalty] Ausente: pinos abaixo da média
        [vacancy-score] Pontuação de vaga
        [forfeit-margin] Sem adversário: margem em pinos
        [team-game-points] Jogo da equipe
        [team-series-points] Série da equipe
        [bowler-game-points] Jogo do jogador
       *[other] Série do jogador
    }
for-bowlers = Para os jogadores
publish = Publicar
unpublish = Deixar de publicar
publish-hint = Quem tiver acesso a este boliche verá classificação, nomes e jogos, sem senha.
league-link = A página da liga
next-season = Próxima temporada
next-season-hint = Uma nova liga com estas regras e equipes, em que cada um entra com a média que teria na próxima semana.
start-next-season = Iniciar a próxima temporada
archive = Arquivar
unarchive = Desarquivar
archive-hint = Uma liga arquivada não aceita alterações, e aparece entre as encerradas.
add-team = Incluir equipe
add-bowler = Incluir jogador
import-roster = Importar jogadores
remove-team-hint = Seus jogadores viram reservas, e seus adversários ficam de folga.
remove-bowler-hint = Só pode sair quem não está em nenhuma escalação.
entering-average = Média inicial
roster-position = Posição na equipe
carried-pins = Pinos trazidos
carried-games = Jogos trazidos
merge-bowler = Aparece duas vezes?
merge-hint = Seus jogos passam ao outro jogador, e este é removido. Não dá para desfazer.
merge-into = A mesma pessoa que
merge = Juntar
make-schedule = Montar a tabela
schedule-hint = Todas as equipes se enfrentam antes de repetir. Semanas com jogos mantêm seus confrontos, e as outras ganham novos.
weeks = Semanas
first-lane = Primeira pista
first-date = Primeira data
days-apart = Dias de intervalo
skipped-dates = Datas sem rodada
position-rounds = Semanas de rodada de posição
part-starts = Semanas que iniciam um turno
add-week = Incluir semana
skip-date = Pular esta data
skip-date-hint = Esta semana e as seguintes passam para a próxima data, com seus confrontos.
odd-lane = Pista ímpar
by-standings = Pela classificação
pairings-hint = Uma linha sem pista fica de fora. Só uma rodada de posição segue a classificação.
week-has-scores = Esta semana tem jogos, então seus confrontos ficam como estão.
postpone = Adiar
postpone-hint = Seja quando for jogado, vale pela semana { $week }.
new-date = Nova data, se houver
grid-key = Digite os pinos, a para ausente, v para vaga, ou i e os pinos para um jogo parcial. Enter vai ao próximo jogo, as setas movem, e Ctrl+Enter salva. Para um reserva, digite o começo do nome.
match-entered = Lançado
not-saved = Não salvo
discard = Descartar
match-changed = Outra pessoa, ou as pistas, alteraram este confronto. Salve de novo para substituir, ou descarte para ver o que mudou.
bad-name = Isto não é de nenhum jogador, ou é de mais de um. Inclua um novo em Equipes.
bad-game = Digite de 0 a { $perfect }, a, v, ou i e os pinos. Uma vaga só tem v.
game-gap = Preencha antes os jogos anteriores. Digite a para ausente.
who = Quem e por quê
unsigned = Equipe da casa
league-created = A liga foi criada.
count-changes = { $count } alterações
and-more = e mais { $count }
yes = sim
subject-name =
    { $subject ->
        [SUBJECT_NAME] Nome
        [SUBJECT_PUBLISHED] Publicada
        [SUBJECT_ARCHIVED] Arquivada
        [SUBJECT_TEAM] Equipe
        [SUBJECT_BOWLER] Jogador
        [SUBJECT_BOWLER_TEAM] Equipe
        [SUBJECT_POSITION] Posição na equipe
        [SUBJECT_ENTERING_AVERAGE] Média inicial
        [SUBJECT_CARRIED] Pinos/jogos trazidos
        [SUBJECT_BOWLER_ID] Vínculo
        [SUBJECT_WEEK] Semana
        [SUBJECT_POSITION_ROUND] Rodada de posição
        [SUBJECT_STARTS_PART] Inicia um turno
        [SUBJECT_MATCH] Equipes
        [SUBJECT_POSTPONED] Adiado
        [SUBJECT_MATCH_DATE] Data
        [SUBJECT_FORFEIT] W.O.
        [SUBJECT_START_TIME_OF_DAY] Começa às
        [SUBJECT_MINUTES] Minutos nas pistas
        [SUBJECT_LINE] Linha { $place }
       *[other] Outra alteração
    }
