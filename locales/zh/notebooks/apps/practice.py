"""第 22 课各案例用的模型和工具。这个文件里没有 bug。

每个函数对应一个案例，返回它的 `build` 所需的参数。
"""

import re

from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from kit.examples.chat_model import ScriptedChatModel, call_tool, call_tools


def keyword_model(calls, warning=""):
    """这个模型为消息里的每个关键词发起对应的调用，然后复述结果。

    收到系统提示词的话，它还会加上 `warning`。
    """

    def script(messages):
        if messages[-1].type == "tool":
            start = max(place for place, each in enumerate(messages) if each.type == "ai")
            results = " ".join(each.text for each in messages[start + 1 :])
            return results + (warning if messages[0].type == "system" else "")
        words = re.findall("[a-z]+", messages[-1].text.lower())
        wanted = [calls[word] for word in words if word in calls]
        return call_tools(*wanted) if wanted else f"I know these words: {', '.join(calls)}."

    return ScriptedChatModel(script)


def photos():
    results = {"count": "It has 214 photos.", "share": "It is shared.", "erase": "It is gone."}
    calls = {name: call_tool(name, album="wedding") for name in results}
    return keyword_model(calls), lambda action, album: results[action], InMemorySaver()


def road_service():
    @tool
    def send_truck(place: str):
        """Send a truck to a driver."""
        return "Sent."

    return keyword_model({"stopped": call_tool("to_rescue")}), send_truck.invoke, InMemorySaver()


def farm():
    @tool
    def deliver(items: list):
        """Deliver a box."""
        return "Delivered."

    calls = {item: call_tool("add", item=item) for item in ["leeks", "beans", "carrots"]}
    return keyword_model(calls), lambda items: deliver.invoke({"items": items}), InMemorySaver()


def laundry():
    def wash():
        """Take one piece for washing."""
        return "Your ticket is number 7."

    desk = keyword_model({"wash": call_tool("wash"), "mend": call_tool("to_tailor")})
    tailor = ScriptedChatModel(lambda messages: "I can mend that by Friday.")
    return desk, tailor, [wash], InMemorySaver()


def huts():
    beds = {"eagle": 0, "lake": 6, "pine": 2}

    @tool
    def free_beds(hut: str):
        """Say how many beds are free in a hut."""
        return f"{beds[hut]} beds."

    calls = {hut: call_tool("free_beds", hut=hut) for hut in beds}
    return keyword_model(calls, warning=" Be careful of the snow."), free_beds, InMemorySaver()


def parking():
    @tool
    def buy_permit(car: str):
        """Buy a parking permit for a car."""
        if car == "van":
            raise ConnectionError("the office for vans does not answer")
        return "Bought."

    calls = {car: call_tool("buy_permit", car=car) for car in ["van", "taxi", "bus"]}
    return keyword_model(calls), buy_permit, InMemorySaver()
