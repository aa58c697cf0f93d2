"""R1 to R8: the resource economy, after Jason Ehlers."""

from strategikon.campaign.modules.resources.economy import Resources

MODULE = Resources
