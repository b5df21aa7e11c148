"""Cards, money, odds and the rule file. Imports nothing else of ours."""
