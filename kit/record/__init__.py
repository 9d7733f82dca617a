"""What a graph is and what a run did, as plain data. Every picture and finding reads this."""
