"""What an array holds for a cell that shows no number."""

from typing import Final

HIDDEN: Final = -1
FLAG: Final = -2
MINE: Final = -3
WRONG_FLAG: Final = -4
UNSEEN: Final = -5
QUESTION: Final = -6
