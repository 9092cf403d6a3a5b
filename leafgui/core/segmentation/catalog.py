"""Every segmentation method. The first is the default."""

from leafgui.core.segmentation.automatic import AUTOMATIC
from leafgui.core.segmentation.growing import REGION_GROWING
from leafgui.core.segmentation.threshold import THRESHOLD

METHODS = {method.key: method for method in (AUTOMATIC, THRESHOLD, REGION_GROWING)}
DEFAULT_METHOD = next(iter(METHODS))
