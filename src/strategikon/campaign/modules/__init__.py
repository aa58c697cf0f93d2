"""House rules. Each adds steps and modifiers to the campaign, which never names one."""
