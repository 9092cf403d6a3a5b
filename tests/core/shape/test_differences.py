from leafgui.core.shape.differences import Difference, differences


def test_the_most_unusual_difference_comes_first():
    mine = {"aspect_ratio": 2.0, "solidity": 0.6, "teeth": 1, "length_mm": 80, "length_px": 1}
    theirs = {"aspect_ratio": 2.6, "solidity": 0.9, "teeth": 0, "length_mm": None, "length_px": 9}
    assert differences(mine, theirs) == [
        Difference("Solidity", "0.60", "0.90"),
        Difference("Aspect ratio", "2.00", "2.60"),
        Difference("Teeth", "1", "0"),
    ]
    assert differences(mine, mine) == []
