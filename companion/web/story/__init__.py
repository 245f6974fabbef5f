"""How it went: the result, the chart and the figures."""
