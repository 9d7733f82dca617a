"""What a graph and its run have to say: findings, reasons and coverage."""
