"""Does what the page asks for: send a message, answer a pause, fork a run or draw a map."""
