"""How a post bears on what it is attached to: three intents of a question, and relations from RST."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    choice: str  # what a writer picks
    hint: str
    label: str  # what a reader sees
    wants: str = ""  # for a question, the name of the relation that answers it
    wanted: str = ""  # and that answer in a reader's words, such as "an example"


RELATIONS = {
    relation.name: relation
    for relation in (
        Relation(
            "require-evidence",
            "Ask for evidence",
            "How do we know?",
            "Asks for evidence",
            "evidence",
            "evidence",
        ),
        Relation(
            "require-example",
            "Ask for an example",
            "Where has it happened?",
            "Asks for an example",
            "example",
            "an example",
        ),
        Relation(
            "require-background",
            "Ask for background",
            "What led to this?",
            "Asks for background",
            "background",
            "background",
        ),
        Relation("evidence", "Give evidence", "A figure, record or source", "Gives evidence"),
        Relation("example", "Give an example", "A case that you know of", "Gives an example"),
        Relation("background", "Give background", "The history or the rules", "Gives background"),
        Relation("elaboration", "Add detail", "More on the same point", "Adds detail"),
        Relation("contrast", "Show another side", "A different view or case", "Shows another side"),
        Relation("concession", "Agree in part", "“That is true, but…”", "Agrees in part"),
        Relation("solutionhood", "Suggest a solution", "What could be done", "Suggests a solution"),
        Relation("evaluation", "Say what you think", "Good or bad, and why", "Gives an opinion"),
    )
}
QUESTIONS = [relation for relation in RELATIONS.values() if relation.wants]
STATEMENTS = [relation for relation in RELATIONS.values() if not relation.wants]


def meets(question: str, answer: str) -> bool | None:
    """Return whether an answer gives what was asked for, or None unless a statement replies to a question."""
    asked, given = RELATIONS.get(question), RELATIONS.get(answer)
    return asked.wants == answer if asked and given and asked.wants and not given.wants else None
