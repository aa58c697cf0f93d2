import hashlib
import hmac
from collections import Counter

import pytest

from strategikon.core.dice import Dice, Roll, RollNeeded, face, fingerprint, secret_from_seed


def test_a_roll_is_the_keyed_hash_that_the_manual_gives():
    digest = hmac.new(b"secret", b"1381/summer/siege", hashlib.sha256).hexdigest()
    assert Dice("secret").roll("1381/summer/siege") == int(digest, 16) % 6 + 1
    assert fingerprint("secret") == hashlib.sha256(b"secret").hexdigest()


def test_a_roll_does_not_depend_on_those_before_it():
    dice = Dice("secret")
    dice.roll("first", 1000)
    assert dice.roll("second", 1000) == Dice("secret").roll("second", 1000)


def test_another_seed_gives_other_rolls():
    assert face(secret_from_seed(1), "a", 10**9) != face(secret_from_seed(2), "a", 10**9)


def test_the_faces_come_up_evenly():
    counts = Counter(face("secret", str(label), 6) for label in range(12_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 2000) ** 2 / 2000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001


def test_a_d10_is_read_from_nought_and_recorded_from_one():
    dice = Dice("secret")
    assert {dice.roll(str(label), 10, lowest=0) for label in range(200)} == set(range(10))
    assert {roll.value for roll in dice.rolls} == set(range(1, 11))


def test_only_a_seat_that_rolls_its_own_dice_is_asked():
    dice = Dice("secret", by_hand=["Red"])
    assert dice.roll("storm", by="Blue") == face("secret", "storm", 6)
    with pytest.raises(RollNeeded) as needed:
        dice.roll("siege", by="Red", purpose="the siege")
    assert (needed.value.wanted.seat, needed.value.wanted.purpose) == ("Red", "the siege")


def test_a_thrown_die_is_marked_and_one_left_to_the_program_is_not():
    dice = Dice("secret", ["Red"], {"a": 0, "b": None})
    assert dice.roll("a", 10, by="Red", lowest=0) == 0
    dice.roll("b", by="Red")
    assert dice.rolls == [Roll("a", 10, 1, by_hand=True), Roll("b", 6, face("secret", "b", 6))]
