### A party's time.

countdown-left = Time left
countdown-stopped = Clock stopped
countdown-up = Time is up
