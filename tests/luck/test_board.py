import random

from fairpage.luck import engine
from fairpage.luck.board import START, is_over, legal_plays, turned
from fairpage.luck.measure import ROLLS


def test_the_legal_plays_are_the_engines():
    chance = random.Random(1)
    for _ in range(10):
        board = START
        while not is_over(turned(board)):
            for dice in chance.sample(ROLLS, 4):
                plays = legal_plays(board, dice)
                assert sorted(plays) == sorted(engine.legal_plays(board, dice))
            board = turned(chance.choice(plays))
