# search(source, topic) returns one note. The workflow's input is the topic. Fix the workflow:
# - Each source is searched once, in a step of its own. All three steps are in one Parallel.
# - The result is the notes of papers, news and forums, in that order, with a blank line between
#   them. It does not matter which search finishes first.
# - The workflow runs many times. Its runs must not share a list, a dict or any place for notes.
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
