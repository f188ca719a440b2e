# The three-state busy beaver: from a blank tape it writes six 1s and halts after 14 steps.
start: A
halt: H
tape: 0
rules:
  # state, read, write, next state, move
  - A 0 1 B R
  - A 1 1 H R
  - B 0 0 C R
  - B 1 1 B R
  - C 0 1 C L
  - C 1 1 A L
