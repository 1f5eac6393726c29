"""The guide: cards that lead a newcomer through the live pages."""
