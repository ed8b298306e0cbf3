### Erasing a person.

erase-person = Apagar uma pessoa
erase-hint = Tira um nome e um telefone das sessões, mesas, reservas, contas, ligas e jogadores. As pontuações e o faturamento ficam. Você vê o que foi encontrado antes de qualquer mudança.
erase-whole-name = Nome inteiro, como foi digitado
erase-needs-person = Informe um nome, ou um telefone com pelo menos 4 dígitos.
erase-nothing-found = Nenhum registro tem esse nome ou telefone.
erase-record = Registro
erase-texts = Será apagado
erase-others = Outros nomes nele
erase-session = Sessão
erase-table = Mesa
erase-booking = Reserva ou conta
erase-bowler = Jogador
erase-warning = Desmarque os registros que forem de outra pessoa. Não é possível desfazer, e as pistas podem parar por alguns segundos.
erase-ticked = Apagar dos registros marcados
erase-none-chosen = Nenhum registro estava marcado, então nada foi apagado.
erase-more = Ainda há registros a pesquisar.
erase-search-on = Continuar a busca
erase-cut-short = A operação foi interrompida, e pode ter ficado pela metade.
erase-again = Tentar de novo
erase-done = Pronto. Busque de novo para ver se restou algum registro. Os backups anteriores ainda têm o nome.
erase-alias = Agora aparece como
erase-damaged = Não foi apagado: o registro está danificado.
