"""The web pages that grading writes: feedback, the teacher's page, and a site to publish."""
