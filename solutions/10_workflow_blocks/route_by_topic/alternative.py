# With only two ways, a Condition will do. In the pattern, \b is the border of a word.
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
