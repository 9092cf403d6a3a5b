"""Setting a quiz, handing it out and giving its results."""
