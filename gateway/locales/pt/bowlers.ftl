### As pessoas que voltam.

bowlers = Jogadores
bowler-service = O serviço de jogadores
bowler-added = Cadastro
no-bowlers = Ninguém ainda. Cadastre um jogador, e escolha o nome dele ao abrir uma pista: seus jogos ficam guardados aqui.
rename-bowler = Renomear
private-link = Link particular
private-link-hint = Com ele, qualquer pessoa vê os números deste jogador sem entrar, e não altera nada.
bowler-page = A página do jogador
bowler-trend-key =
    { $step ->
        [STEP_GAME] Cada ponto é um jogo.
        [STEP_DAY] Cada ponto é a média de um dia.
        [STEP_MONTH] Cada ponto é a média de um mês.
       *[other] Cada ponto é a média de um ano.
    } A linha é a média até ali.
leaves = Sobras
bowler-leaves-hint = O que a primeira bola deixou, das mais comuns às mais raras, e quantas vezes virou spare.
no-leaves = Nenhuma é conhecida. A sobra é guardada quando os pinos em pé são marcados no teclado, ou vêm de um sensor.
all-leaves = Todas as { $count } sobras
# As in English.
a-split = Split
game-score = Pontos
no-tap-left-out = Jogos com no-tap não entram em nenhum número: { $count }.
no-games-here = Nenhum jogo completo nesta modalidade e nestas datas.
games-count = Jogos guardados
give-handicap = Dar handicap por ela
someone-else = É outra pessoa
unlink = Desvincular
not-linked = Sem vínculo com um jogador da casa. Escolha um ao digitar o nome, ou
add-to-bowlers = cadastre como novo
BOWLERS-STALE_REVISION = Outra pessoa alterou este jogador antes, e nada foi salvo. Confira e tente de novo.
BOWLER_CLOSED = Este jogador acaba de ser juntado a outro.
BOWLERS-CONFLICTING_FIELDS = Os dois já são um só jogador.
TOO_MANY_MERGES = Dá para juntar no máximo 20 jogadores em um.
