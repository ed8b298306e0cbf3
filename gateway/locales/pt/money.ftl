### Bills, prices and settings, and the day's report.

bill = Conta
bowling = Boliche
minutes-at = { $minutes } min a { $price } a hora
frames-at =
    { $frames ->
        [1] { $frames } frame a { $price } o jogo
       *[other] { $frames } frames a { $price } o jogo
    }
# As in English.
bill-total = Total
owes = Deve
paid = Pago
to-pay = A pagar
paid-over = Crédito
amount = Valor
amount-taken = Valor recebido
bad-amount = Escreva um valor como 12,50 ou 1.250,00. “1.250” pode ser lido de duas formas.
method-of-payment = Forma de pagamento
by-cash = Dinheiro
by-card = Cartão
by-transfer = Pix
by-other = Outro
record-payment = Registrar pagamento
extra = Item
extras = Adicionais
add-extra = Incluir adicional
something-else = Algo fora da lista
quantity = Quantidade
discount = Desconto
discounts = Descontos
give-discount = Dar desconto
or-percent = ou %
why = Motivo
refund = Estorno
give-refund = Estornar ou corrigir um pagamento
record-refund = Registrar estorno
no-prices-then = Não havia preços definidos quando este grupo abriu a pista.
bill-unavailable = Não é possível ler a conta agora. A pista pode ser encerrada, e a conta acertada depois.

## Prices and settings

prices-and-settings = Preços e ajustes
prices = Preços
prices-hint = Cada grupo fica com os preços que valiam quando abriu a pista.
game-price = Jogo por pessoa
hour-price = Hora de pista
bands = Faixas de horário
bands-hint = Outros preços para certas horas da semana. Vale a primeira faixa que servir. Sem dia marcado, vale para todos; preço em branco fica como acima.
new-band = Nova faixa
weekdays = Dias da semana
extras-hint = Sapatos, meias e afins. Ao salvar, aparecem mais linhas em branco.
new-extra = Novo adicional
save-prices = Salvar preços
the-house = A casa
name-on-screens = Nome nos telões
currency = Moeda
currency-hint = Três letras, como BRL
day-starts-at = O dia começa às
day-start-hint = Cada grupo conta para o dia em que abriu a pista. Os horários são os de { $zone }.
new-party-gets = Padrão de um grupo novo
save-settings = Salvar ajustes
saved = Salvo

## The report

report = Fechamento
billed = Faturado
still-owed = A receber
nothing-to-report = Nenhum grupo deste dia foi encerrado. Cada um aparece aqui quando sua pista é encerrada.
takings-by-hour = Receita por hora de abertura
lane-use = Uso das pistas
lane-use-key = Minutos em uso em cada hora
still-open =
    { $parties ->
        [1] { $parties } grupo ainda está aberto e não entra aqui. Já pagou { $paid }.
       *[other] { $parties } grupos ainda estão abertos e não entram aqui. Já pagaram { $paid }.
    }
as-a-table = Em tabela
minutes-and-frames = Minutos / frames
whole-day = Dia
what-was-billed = O que foi faturado
how-it-was-paid = Como foi pago
parties-still-owing =
    { $parties ->
        [1] { $parties } grupo ainda deve
       *[other] { $parties } grupos ainda devem
    }
every-bill = Todas as contas ({ $bills })
rest-in-csv = O arquivo tem as demais.
csv-totals = Totais (CSV)
csv-bills = Contas (CSV)
csv-lanes = Uso das pistas (CSV)
report-scope = Grupos abertos de { $start } a { $end } e já encerrados. Não é documento fiscal.
