//! Bowling scores: ten-pin, no-tap, current-frame, candlepin and duckpin.
