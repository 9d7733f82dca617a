from kit.record.code import describe_function


def test_an_inner_function_loses_its_indent_even_if_a_text_in_it_has_none():
    def write(state):
        return """Dear customer,
thank you."""

    assert describe_function(write).lines == (
        "def write(state):",
        '    return """Dear customer,',
        'thank you."""',
    )
