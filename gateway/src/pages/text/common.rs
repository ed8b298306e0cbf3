//! Messages of the layout, of signing in, and of pages that cannot be shown.

messages! {
    front_desk: "Front desk", "Recepção";
    sessions: "Sessions", "Sessões";
    tables: "Tables", "Mesas";
    language: "Language", "Idioma";
    skip_to_content: "Skip to the content", "Ir para o conteúdo";
    demo: "Demo", "Demo";
    demo_hint: "Simulated players", "Jogadores simulados";
    dismiss: "Close", "Fechar";
    save: "Save", "Salvar";
    undo: "Undo", "Desfazer";
    name: "Name", "Nome";
    player: "Player", "Jogador";
    players: "Players", "Jogadores";
    player_number(number): "Player {number}", "Jogador {number}";
    reason: "Reason (optional)", "Motivo (opcional)";
    connection_lost: "Connection lost. Reconnecting…", "Sem conexão. Reconectando…";
    script_fault: "This page’s script has failed. Reload it, or use a newer browser.",
        "O script desta página falhou. Recarregue-a ou use um navegador mais novo.";
    still_sending: "Still sending. No need to tap again.", "Ainda enviando. Não precisa tocar de novo.";
    keys_dropped: "Some typed keys were not possible, and were not recorded.",
        "Algumas teclas digitadas não eram possíveis e não foram registradas.";
    unconfirmed: "No answer from the server. Check the screen before you try again.",
        "O servidor não respondeu. Confira a tela antes de tentar de novo.";
    refused: "That did not work:", "Não deu certo:";
    unavailable: "A service is not answering", "Um serviço não está respondendo";
    recovers: "This page catches up by itself when it is back.", "Esta página se atualiza sozinha quando ele voltar.";
    service_down(service): "{service} is not answering.", "{service} não está respondendo.";
    cannot_store(service): "{service} cannot store changes.", "{service} não consegue gravar alterações.";
    cannot_store_hint: "The disk may be full, or the database may have a fault.",
        "O disco pode estar cheio, ou o banco de dados com defeito.";
    lane_service: "The lane service", "O serviço de pistas";
    scoring_service: "The scoring service", "O serviço de pontuação";
    board_service: "The board game service", "O serviço do jogo de tabuleiro";
    not_found: "Gutter ball", "Bola na canaleta";
    not_found_hint: "There is no such lane, session, table or page.", "Essa pista, sessão, mesa ou página não existe.";
    cannot_show: "This page cannot be shown", "Não foi possível mostrar esta página";
    damaged: "Damaged record", "Registro danificado";
    damaged_hint: "What was stored of this game cannot be read. If it is still open, the front desk can close it.",
        "Não é possível ler o que foi gravado deste jogo. Se ainda estiver aberto, a recepção pode encerrá-lo.";
    damaged_lane_hint: "The scores cannot be read. Ask the front desk to free this lane.",
        "Não é possível ler os placares. Peça à recepção para liberar esta pista.";
    ended: "Thanks for playing!", "Obrigado por jogar!";
    ended_hint: "This game has ended. The front desk keeps its record.",
        "Este jogo terminou. O registro fica na recepção.";
    sign_in: "Sign in", "Entrar";
    sign_out: "Sign out", "Sair";
    staff_only: "For staff", "Área da equipe";
    sign_in_hint: "Sign in once, and this browser can run the venue.", "Entre uma vez para operar neste navegador.";
    staff_token: "Staff token", "Senha da equipe";
    wrong_token: "That is not the staff token.", "Essa não é a senha da equipe.";
    needs_key: "To play, scan the QR code at the front desk.", "Para jogar, leia o código QR na recepção.";
    guest_link: "Guest link", "Link dos convidados";
    guest_link_hint: "Scan it to play from a phone. It works until the lane or table is closed.",
        "Leia o código para jogar pelo celular. Vale até a pista ou a mesa ser encerrada.";
    loopback_hint: "Phones cannot reach this address. Open the desk by this computer’s network address.",
        "Celulares não alcançam este endereço. Abra a recepção pelo endereço de rede deste computador.";
}
