"""T1 to T3: trade cards, after John Barnard."""

from strategikon.campaign.modules.trade_cards.module import TradeCards

MODULE = TradeCards
