//! Messages of the board game.

messages! {
    board_game: "Board game", "Banco Imobiliário";
    start_table: "Start a table", "Abrir mesa";
    starting_cash: "Starting cash", "Saldo inicial";
    bankruptcy: "Rent that a player cannot afford", "Aluguel que o jogador não pode pagar";
    debt: "Is paid in full", "É pago por inteiro";
    forfeit: "Is not paid", "Não é pago";
    own_board: "Your own board (tabuleiro.txt, optional)", "Tabuleiro próprio (tabuleiro.txt, opcional)";
    round_number(round): "Round {round}", "Rodada {round}";
    board: "The board", "O tabuleiro";
    start: "Start", "Início";
    skip: "Skip a turn", "Passe a vez";
    skip_short: "Skip", "Passe";
    residence: "Residence", "Residência";
    commerce: "Shop", "Comércio";
    industry: "Factory", "Indústria";
    hotel: "Hotel", "Hotel";
    hospital: "Hospital", "Hospital";
    square: "Square", "Casa";
    price: "Price", "Preço";
    rent: "Rent", "Aluguel";
    owner: "Owner", "Dono";
    roll_die: "Roll the die", "Jogar o dado";
    own_die: "Or enter your own roll", "Ou informe o seu dado";
    die_of(pips): "Die: {pips}", "Dado: {pips}";
    no_moves: "Roll to begin.", "Jogue o dado para começar.";
    landed_on_start: "lands on the start.", "para no início.";
    landed_on_skip: "lands on skip a turn.", "para em passe a vez.";
    bought(square, price): "buys {square} for {price}.", "compra {square} por {price}.";
    too_dear(square, price): "cannot afford {square} at {price}.", "não tem {price} para comprar {square}.";
    at_home(square): "visits their own {square}.", "visita a própria casa, {square}.";
    paid_rent(rent): "pays {rent} in rent to", "paga {rent} de aluguel a";
    went_bankrupt(rent): "goes bankrupt, owing {rent} to", "vai à falência, devendo {rent} a";
    lap_bonus(amount): "+{amount} from the bank", "+{amount} do banco";
    out: "Out", "Fora";
    holdings(properties, laps): "Properties {properties} · Laps {laps}", "Imóveis {properties} · Voltas {laps}";
    cash_chart: "Cash over the game", "Saldo ao longo do jogo";
    move_number(moves): "Move {moves}", "Jogada {moves}";
    export: "Export", "Exportar";
    end_table: "End table", "Encerrar mesa";
    end_table_hint: "The game ends as it stands, and is kept.", "O jogo termina como está e fica guardado.";
}
