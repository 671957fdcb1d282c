from engine.article import Article
from engine.examination import Job, pair
from engine.verdict import JudgeName


def warming_job(judge: JudgeName) -> Job:
    """Examining it loads the English models that this judge needs."""
    text = "Water is wet."
    return Job(judge, pair(text, "Water is cold.", "en").statement, (Article("Water", text),))
