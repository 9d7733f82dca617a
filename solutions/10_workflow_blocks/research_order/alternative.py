# The briefing reads each note by name, so the order of the branches does not matter.
from kit.patterns import Parallel, Step, StepOutput, Workflow

SOURCES = ["papers", "news", "forums"]


class Search:
    def __init__(self, search, source):
        self.search = search
        self.source = source

    def __call__(self, step_input):
        return StepOutput(content=self.search(self.source, step_input.input))


def briefing(step_input):
    return "\n\n".join(step_input.previous_step_outputs[source].content for source in SOURCES)


def build(search):
    branches = [Step(name=source, executor=Search(search, source)) for source in sorted(SOURCES)]
    return Workflow(steps=[Parallel(*branches), briefing])
