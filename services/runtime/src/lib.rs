//! What every Boliche server needs: listening, health, reflection, channels and telemetry.
