"""The steps that add results to the store: plan, generate or import, judge, record."""
