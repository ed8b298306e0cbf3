//! Banco Imobiliário: exact replays and live tables.
