"""Reads lessons, plays their games, and shows them as slides.

A lesson's file becomes a Script, and a Script becomes a Lesson of slides. The words on a slide
may hold formulas, which quote facts about a game or a tournament.
"""
