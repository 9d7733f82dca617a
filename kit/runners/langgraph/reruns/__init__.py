"""Reruns on LangGraph. Start at rerunner.py. What all frameworks share is in kit.reruns."""
