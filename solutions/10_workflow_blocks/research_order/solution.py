from kit.patterns import Parallel, Step, Workflow


def build(search):
    def searching(source):
        def executor(step_input):
            return search(source, step_input.input)

        return Step(name=source, executor=executor)

    def briefing(step_input):
        return step_input.previous_step_content

    research = Parallel(searching("papers"), searching("news"), searching("forums"))
    return Workflow(steps=[research, briefing])
