"""Fixed subsets of the real pictures, small enough to score on every run.

Each floor in this folder lies just under what Leafgui scores on its subset. Raise it with a gain.
"""

import shutil


def spread(paths, count):
    """`count` of them, evenly spread by name."""
    ordered = sorted(paths, key=lambda path: path.parts)
    count = min(count, len(ordered))
    return [ordered[n * len(ordered) // count] for n in range(count)]


def of_each_class(folder, count, classes=None):
    """`count` pictures from each subfolder, or from each of so many `classes`."""
    folders = [path for path in folder.iterdir() if path.is_dir()]
    chosen = spread(folders, classes or len(folders))
    return [path for each in chosen for path in spread(each.iterdir(), count)]


def copied(pictures, folder):
    """The folder, filled with the pictures in a subfolder for each class."""
    for path in pictures:
        (folder / path.parent.name).mkdir(exist_ok=True)
        shutil.copyfile(path, folder / path.parent.name / path.name)
    return folder


def under_their_floors(scores, floors):
    return {key: (scores[key], floor) for key, floor in floors.items() if scores[key] < floor}
