# search(source, topic) returns one note. The workflow's input is the topic.
# - Each source is searched once, and all three in one Parallel.
# - The result is the notes of papers, news and forums, in that order, with a blank line between.
# - That holds whichever search finishes first, and each time that the workflow runs.
from kit.patterns import Parallel, Step, Workflow


def build(search):
    notes = []

    def searching(source):
        def executor(step_input):
            notes.append(search(source, step_input.input))

        return Step(name=source, executor=executor)

    def briefing(step_input):
        return "\n\n".join(notes)

    research = Parallel(searching("forums"), searching("news"), searching("papers"))
    return Workflow(steps=[research, briefing])
