//! Messages of the score sheet, the overhead screen and the keypad.

messages! {
    lane: "Lane", "Pista";
    lane_number(lane): "Lane {lane}", "Pista {lane}";
    game_number(game): "Game {game}", "Jogo {game}";
    game_of(game, games): "Game {game} of {games}", "Jogo {game} de {games}";
    frame_number(frame): "Frame {frame}", "Frame {frame}";
    ball_number(ball): "Ball {ball}", "Bola {ball}";
    ten_pin: "Ten-pin", "Dez pinos";
    current_frame: "Current frame", "Frame atual";
    candlepin: "Candlepin", "Candlepin";
    duckpin: "Duckpin", "Duckpin";
    handicap: "Handicap", "Handicap";
    handicap_of(pins): "Hcp +{pins}", "Hcp +{pins}";
    no_tap: "No-tap", "No-tap";
    no_tap_of(pins): "No-tap {pins}", "No-tap {pins}";
    away: "Away", "Ausente";
    max: "Max", "Máx";
    series: "Series", "Série";
    winner: "Winner", "Vitória";
    perfect: "Perfect", "Perfeito";
    loser: "Last", "Lanterna";
    up_now: "Up now", "É a vez de";
    standings: "Final standings", "Classificação final";
    game_over: "Game over", "Fim de jogo";
    strike: "Strike!", "Strike!";
    double: "Double!", "Duplo!";
    turkey: "Turkey!", "Turkey!";
    strikes_in_a_row(strikes): "{strikes} in a row!", "{strikes} seguidos!";
    spare: "Spare!", "Spare!";
    perfect_game: "Perfect game!", "Jogo perfeito!";
    lane_ready: "Ready to roll", "Pista livre";
    lane_ready_hint: "Ask for this lane at the front desk.", "Peça esta pista na recepção.";
    pins_left: "standing", "em pé";
    counts: "Count", "Número";
    pin_deck: "Pins", "Pinos";
    foul: "Foul", "Falta";
    miss: "Miss", "Zero";
    all_down: "All down", "Todos";
    tap_standing: "Tap the pins left standing.", "Toque nos pinos que ficaram em pé.";
    pin_number(pin): "Pin {pin}", "Pino {pin}";
    record: "Record", "Lançar";
    keyboard_hint: "Keys: 0–9, X, /, F for a foul, U to undo.", "Teclas: 0–9, X, /, F para falta, U para desfazer.";
    correct_hint: "Tap a frame to correct it.", "Toque em um frame para corrigi-lo.";
    correct_frame(frame): "Correct frame {frame}", "Corrigir o frame {frame}";
    was: "Was", "Era";
    becomes: "Becomes", "Passa a ser";
    start_over: "Start over", "Recomeçar";
    next_game: "Next game", "Próximo jogo";
    no_games_left: "That was your last game. Ask at the front desk for more.",
        "Esse foi o último jogo. Peça mais na recepção.";
    add_player: "Add player", "Incluir jogador";
    step_away: "Step away", "Ausentar";
    come_back: "Back in", "Voltou";
    remove: "Remove", "Remover";
    confirm_remove: "Yes, remove", "Sim, remover";
    remove_hint: "Their unfinished game is dropped.", "O jogo inacabado dessa pessoa é descartado.";
}
