"""Run one trial in a process of its own, so that the peak of memory is its own too."""

import json
import sys
from pkgutil import resolve_name

from leafgui.runtime import share_the_cores

share_the_cores()
name, *arguments = sys.argv[1:]
print(json.dumps(resolve_name(f"benchmarks.timing.{name}")(*arguments)))
