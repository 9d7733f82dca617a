"""What a learner sees. Each part uses only those above it.

picture   a graph or a run as SVG, with the lines of text under it
cards     outputs that are plain HTML, such as verdicts and quizzes
page      the data and the JavaScript of the explorer's page, which a saved page shares
explorer  the widget around that page, with its controls
notebook  what `%load_ext kit` adds
"""
