import pytest

pytest.importorskip("agent_framework", reason="needs the extra agent-framework")
