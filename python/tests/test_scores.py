"""Games for points, lengths of play and formulas over lists."""

import outplay
import pytest


@outplay.scoring
@outplay.impartial
def coins(n):
    if n > 0:
        yield coins(n - 1), 1
    if n > 0 and n % 2 == 0:
        yield coins(n // 2), n // 2


@outplay.scoring
@outplay.partizan
def cards(pile):
    if pile:
        yield "left", cards(pile[1:]), pile[0]
        yield "right", cards(pile[:-1]), pile[-1]


def test_a_python_game_has_the_scores_of_the_same_rules_typed():
    typed = "c(n) = { c(n - 1) gain 1, c(n / 2) if n > 0 and n % 2 == 0 gain n / 2 }; c(n)"
    table = outplay.table(coins, to=115)
    assert (table.of, table.values[115], table.to_dict()["of"]) == ("score", -99, "score")
    assert table.values.tolist() == outplay.table(typed, to=115).values.tolist()
    assert outplay.solve(coins(115)).moves[0].gain == 1


def test_partizan_scores_are_from_the_side_of_left():
    answer = outplay.solve(cards((3, 5, 9)))
    assert (answer.left_score, answer.right_score, answer.outcome) == (-1, -11, "R")


def test_a_match_keeps_the_points():
    game = outplay.play(coins(4))
    assert (game.hint().lead, game.move().gain, game.points) == (2, 2, (2, 0))


def test_a_move_of_a_scoring_game_needs_its_gain():
    @outplay.scoring
    @outplay.impartial
    def forgetful(n):
        yield 0

    with pytest.raises(TypeError, match="played for points"):
        outplay.solve(forgetful(1))


def test_length():
    assert outplay.solve("bash[3](21)", length=True).length == 11


def test_a_formula_over_a_list():
    nim = "f(a) = { f(set(a, i, x)) for i in 0..<len(a) for x in 0..<a[i] }; f(a)"
    found = outplay.pattern(nim, like="a = [3, 1, 4]", where="len(a) > 1")
    assert (found.formulas, found.proved) == (["bit_xor(a)"], False)
