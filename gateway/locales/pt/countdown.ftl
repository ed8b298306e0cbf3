### A party's time.

countdown-left = Tempo restante
countdown-stopped = Relógio parado
countdown-up = Tempo esgotado
