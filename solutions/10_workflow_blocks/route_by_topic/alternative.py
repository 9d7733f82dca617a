# A Condition is enough for two branches. In the pattern, \b is the start or end of a word.
from kit.patterns import Condition, Step, Workflow

workflow = Workflow(
    steps=[
        Condition(
            evaluator=r'input.matches(r"(?i)\b(ai|api|python)\b")',
            steps=[Step(name="technical", executor=lambda given: f"For engineers: {given.input}")],
            else_steps=[
                Step(name="general", executor=lambda given: f"For everyone: {given.input}")
            ],
        )
    ]
)
