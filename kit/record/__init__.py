"""What a graph is and what a run did, as plain data. Every picture and finding reads this.

The data, from the outside in:

    wiring          the keys, nodes and edges of a graph
    run             a Run, which holds steps
    steps           a Step holds tasks, and a Task holds writes, decisions, calls and notes
    calls           the calls of models, tools and other graphs
    notes, failure  facts about a task that change no result, and errors
    sent_messages   what nodes send each other, in a framework that has no shared state

How it is filled:

    snapshot        copy one value
    stored          let the versions of a long value share their items
    recorder        copy what each step changed in the state
    message_copies  copy each chat message once, however many calls send it
    from_messages   work out a call that was not recorded
    reads           find out which keys a function reads

`file` saves and loads a Run, without what `secrets` finds in it.
"""
