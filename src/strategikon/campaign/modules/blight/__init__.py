"""B1 to B6: blight, after John Barnard."""

from strategikon.campaign.modules.blight.module import Blight

MODULE = Blight
