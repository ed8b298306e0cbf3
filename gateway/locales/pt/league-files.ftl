### Importing and exporting a league's files.

import-files = Importar
import-hint = Jogadores, jogos ou regras, em CSV, TSV ou xlsx, com um cabeçalho como Nome, Equipe, Média ou Semana, Nome, Jogo 1, Jogo 2. Nada muda antes de você ver a prévia.
week-if-none = Semana, se o arquivo não disser
bowler-if-none = Jogador, se o arquivo não disser
preview = Prévia
export-hint = Os três arquivos, importados, dão os mesmos resultados.
file-format = Formato
scores-of = Jogos de
row = linha
nothing-imported = Nada pode ser importado enquanto isto não for corrigido.
nothing-changes = A liga já tem tudo isto. Nada mudaria.
names-read = Como os nomes foram lidos
new-bowler = Novo
what-changes = O que vai mudar
file-kind =
    { $kind ->
        [FILE_KIND_RULES] Regras
        [FILE_KIND_ROSTER] Jogadores
       *[other] Jogos
    }
column-name =
    { $column ->
        [COLUMN_NAME] nome
        [COLUMN_FIRST_NAME] primeiro nome
        [COLUMN_LAST_NAME] sobrenome
        [COLUMN_KEY] chave
        [COLUMN_TEAM_NUMBER] número da equipe
        [COLUMN_TEAM] equipe
        [COLUMN_POSITION] posição
        [COLUMN_ENTERING_AVERAGE] média inicial
        [COLUMN_AVERAGE] média inicial, se for bk ou o único número
        [COLUMN_CARRIED_PINS] pinos trazidos
        [COLUMN_CARRIED_GAMES] jogos trazidos
        [COLUMN_WEEK] semana
        [COLUMN_DATE] data
        [COLUMN_LANE] pista
        [COLUMN_GAME] jogo { $game }
        [COLUMN_SERIES] série, só conferida
        [COLUMN_FROM_GAME] primeiro jogo de um substituto
        [COLUMN_TYPED_AVERAGE] média digitada
        [COLUMN_FORFEIT] W.O.
        [COLUMN_POSTPONED] adiado
        [COLUMN_MATCH_DATE] data do confronto
        [COLUMN_POSITION_ROUND] rodada de posição
        [COLUMN_STARTS_PART] inicia um turno
        [COLUMN_RULE] regra
        [COLUMN_VALUE] valor
       *[other] não importada
    }
remark-name =
    { $reason ->
        [UNREADABLE_FILE] Não foi possível ler o arquivo. Salve-o como CSV ou xlsx.
        [NO_HEADER] Falta um cabeçalho, como Nome, Equipe, Média.
        [UNKNOWN_NAME] O nome não está entre os jogadores da liga.
        [AMBIGUOUS_NAME] O nome serve para mais de um jogador.
        [UNKNOWN_TEAM] A liga não tem essa equipe.
        [MISSING_TEAM] A linha precisa de uma coluna Equipe.
        [MISSING_WEEK] A linha precisa de uma semana.
        [NO_MATCH] A equipe não tem confronto nessa semana. Monte a tabela, ou inclua a coluna Pista.
        [IMPOSSIBLE_SCORE] A pontuação é impossível.
        [INVALID_CELL] Uma célula não pôde ser lida.
        [CONFLICT] Há conflito com outra linha, ou com a liga.
        [SCORE_DIFFERS] As regras dão outra pontuação a essa ausência ou vaga.
        [SERIES_DIFFERS] A série não é a soma dos jogos.
        [ZERO_GAME] Um jogo de 0 conta como jogado. Para ausente, escreva a.
        [DATE_IGNORED] A data ficou de fora. Escreva-a como 2027-01-31.
        [SIDE_UNFINISHED] Ainda faltam jogos dessa equipe.
        [WEEK_DIFFERS] Um título indica outra semana, e é ela que vale.
        [AVERAGE_IGNORED] A média inicial fica como está. Para mudá-la, use a coluna Média inicial.
        [TAKEN_FOR_A_BOWLER] A linha foi lida como um jogador. Se for uma equipe, comece com Equipe e o número.
        [COUNTED_TWICE] Esses jogos podem estar sendo contados duas vezes.
       *[other] A linha ficou de fora.
    }
