"""V1 to V8: the civilized economy, after Jason Ehlers."""

from strategikon.campaign.modules.civilized.economy import Civilized

MODULE = Civilized
